package URI::Octets::Request;

# Fixes the query and the form of a request, for CGI and for PSGI. Private to the distribution.

use strict;
use warnings;

use URI::Octets::XS ();

our $VERSION = '0.001000';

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

    my $self = bless { options => [%options], max_size => $max_size, charset_param => $options{charset_param} }, $class;

    # A mistake in the options shows now, and not at the first odd request.
    $self->_fix(q{});
    return $self;
}

sub _fix {
    my ( $self, $query ) = @_;
    return URI::Octets::Query::fix_query( $query, @{ $self->{options} } );
}

# Fixes each variable that holds a query. Only changed ones are assigned.
sub fix_environment {
    my ( $self, $env ) = @_;
    my %fixed;
    for my $name ( grep { length $env->{$_} } qw(QUERY_STRING REDIRECT_QUERY_STRING REQUEST_URI) ) {
        my $value = $env->{$name};
        my $start = $name eq 'REQUEST_URI' ? 1 + index $value, '?' : 0;
        next if $name eq 'REQUEST_URI' && !$start;
        my $query = substr $value, $start;
        $fixed{$query} //= $self->_fix($query);
        $env->{$name} = substr( $value, 0, $start ) . $fixed{$query} if $fixed{$query} ne $query;
    }
    return;
}

sub has_form {
    my ( $self, $env ) = @_;
    return
         ( $env->{CONTENT_TYPE} // q{} ) =~ m{\A \s* application/x-www-form-urlencoded \s* (?: [;,] | \z )}xi
      && ( $env->{HTTP_CONTENT_ENCODING} // q{} ) =~ /\A(?:identity)?\z/i
      && ( defined $self->declared_length($env) || $self->is_chunked($env) );
}

sub declared_length {
    my ( $self, $env ) = @_;
    return ( $env->{CONTENT_LENGTH} // q{} ) =~ /\A\s*([0-9]+)\s*\z/ ? $1 : undef;
}

sub is_chunked {
    my ( $self, $env ) = @_;
    return ( $env->{HTTP_TRANSFER_ENCODING} // q{} ) =~ /\A\s*chunked\s*\z/i;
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

# The fixed form. Its length and its charset are updated in `$env`. `$query` is the original one.
sub fix_body {
    my ( $self, $env, $body, $query ) = @_;
    my $length = $self->declared_length($env);

    # The application must still see that the request was cut short.
    return $body if defined $length && length $body < $length;

    # A declaration outside the body counts after the body's own, so it is fixed as a last field.
    my $in_type = qr/;\s*charset="?\K([\w.:-]+)/i;
    my ($label) = $env->{CONTENT_TYPE} =~ $in_type;
    my $outside = join q{}, map { '&' . URI::Octets::Query::build_query( _charset_ => $_ ) } $self->_labels_in($query),
      $label // ();
    my $fixed  = $self->_fix( $body . $outside );
    my @labels = map { substr $fixed, rindex( $fixed, '&' ), length $fixed, q{} } 1 .. $outside =~ tr/&//;
    if ( defined $label ) {
        my ( undef, $updated ) = URI::Octets::Query::parse_query( $labels[0] );
        $env->{CONTENT_TYPE} =~ s/$in_type/$updated/ if $updated ne $label;
    }
    $env->{CONTENT_LENGTH} = length $fixed;
    delete $env->{HTTP_TRANSFER_ENCODING};
    return $fixed;
}

# The charsets that the query names by the option charset_param, as in action="search?ie=EUC-JP".
sub _labels_in {
    my ( $self, $query ) = @_;
    my $names = $self->{charset_param} // return;
    my %value = URI::Octets::Query::parse_query( $query, separators => '&;' );
    return grep { defined } @value{ ref $names ? @{$names} : $names };
}

1;
