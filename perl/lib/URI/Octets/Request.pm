package URI::Octets::Request;

# Fixes the query and the form of a request, for CGI and for PSGI. Private to the distribution.

use strict;
use warnings;

use URI::Octets::XS ();

our $VERSION = '0.001000';

my $CHARSET_IN_TYPE = qr/;\s*charset="?\K([a-z0-9_.:-]+)/aai;

sub fail {
    my ( $code, $message ) = @_;
    require URI::Octets::Error;
    return URI::Octets::Error->throw( $code, $message );
}

sub new {
    my ( $class, @options ) = @_;
    fail( invalid_option => 'An option has no value' ) if @options % 2;
    my %options  = @options;
    my $max_size = delete $options{max_size} // URI::Octets::XS::default_max_size();
    fail( invalid_option => 'The option max_size takes a number of bytes' ) if $max_size !~ /\A[0-9]+\z/;

    my $self = bless { options => [%options], to => $options{to}, max_size => $max_size }, $class;

    # A mistake in the options shows now, and not at the first odd request.
    URI::Octets::Query::fix_query( q{}, %options );
    return $self;
}

# Fixes the variables that hold a query, and returns the fixed form. `$form` is undefined if there is none.
# A form's length and charset are updated in `$env`. Only changed variables are assigned.
sub fix {
    my ( $self, $env, $form ) = @_;
    my ($form_charset) = ( $env->{CONTENT_TYPE} // q{} ) =~ $CHARSET_IN_TYPE;
    my @request = (
        $env->{QUERY_STRING}, $form, $form_charset,
        $env->{HTTP_AUTHORIZATION} // $env->{REDIRECT_HTTP_AUTHORIZATION},
        join( q{ }, grep { /\AHTTP_/ } keys %{$env} ),
    );
    my $fix = sub { URI::Octets::XS::fix_in_request( $_[0], @request, @{ $self->{options} } ) };
    _fix_queries( $env, $fix );

    # The application must still see that the request was cut short.
    return $form if !defined $form || length $form < ( $self->declared_length($env) // 0 );

    my $fixed = $fix->(undef);
    $env->{CONTENT_TYPE} =~ s{$CHARSET_IN_TYPE}{ $self->{to} // 'UTF-8' }e if $fixed ne $form;
    $env->{$_} = length $fixed for 'CONTENT_LENGTH', grep { exists $env->{$_} } 'HTTP_CONTENT_LENGTH';
    delete $env->{HTTP_TRANSFER_ENCODING};
    return $fixed;
}

sub _fix_queries {
    my ( $env, $fix ) = @_;
    my %fixed;
    for my $name ( grep { length $env->{$_} } qw(QUERY_STRING REDIRECT_QUERY_STRING REQUEST_URI) ) {
        my $value = $env->{$name};
        my $start = $name eq 'REQUEST_URI' ? 1 + index $value, '?' : 0;
        next if $name eq 'REQUEST_URI' && !$start;
        my $query = substr $value, $start;
        $fixed{$query} //= $fix->($query);
        $env->{$name} = substr( $value, 0, $start ) . $fixed{$query} if $fixed{$query} ne $query;
    }
    return;
}

sub has_form {
    my ( $self, $env ) = @_;
    return
         ( $env->{CONTENT_TYPE} // q{} ) =~ m{\A \s* application/x-www-form-urlencoded \s* (?: [;,] | \z )}xaai
      && ( $env->{HTTP_CONTENT_ENCODING} // q{} ) =~ /\A(?:identity)?\z/aai
      && ( defined $self->declared_length($env) || $self->is_chunked($env) );
}

sub declared_length {
    my ( $self, $env ) = @_;
    return ( $env->{CONTENT_LENGTH} // q{} ) =~ /\A\s*([0-9]+)\s*\z/ ? $1 : undef;
}

sub is_chunked {
    my ( $self, $env ) = @_;
    return ( $env->{HTTP_TRANSFER_ENCODING} // q{} ) =~ /\A\s*chunked\s*\z/aai;
}

sub check_size {
    my ( $self, $size ) = @_;
    fail( too_long => "The form is longer than $self->{max_size} bytes" ) if $size > $self->{max_size};
    return;
}

# Reads `$length` bytes, or up to the end. `$read` works as the builtin does, less the handle.
sub read_body {
    my ( $self, $read, $length ) = @_;
    $self->check_size( $length // 0 );
    my $body = q{};
    while ( !defined $length || length $body < $length ) {
        my $wanted = defined $length && $length - length $body < 65_536 ? $length - length $body : 65_536;
        my $got    = $read->( \my $block, $wanted ) // fail( unreadable => "Cannot read the form: $!" );
        last if !$got;
        $self->check_size( length( $body .= $block ) );
    }
    return $body;
}

1;
