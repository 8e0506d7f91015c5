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

    my $self = bless { %options{qw(charset_param to language charsets)}, options => [%options], max_size => $max_size },
      $class;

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

# The fixed form. Its length and its charset are updated in `$env`. `$query` is the original one.
sub fix_body {
    my ( $self, $env, $body, $query ) = @_;
    my $length = $self->declared_length($env);

    # The application must still see that the request was cut short.
    return $body if defined $length && length $body < $length;

    my $fixed = $body;

    # JSON and XML get the type of a form from `curl -d`. A browser would escape these first characters.
    if ( $body !~ /\A\s*[{\[<]/ ) {

        # A declaration outside the body counts after the body's own, so it is fixed as a last field.
        my @outside =
          map { URI::Octets::Query::build_query( _charset_ => $_ ) } $self->_declared_charsets( $env, $query );
        $fixed = $self->_fix( join '&', $body, @outside );
        substr $fixed, rindex( $fixed, '&' ), length $fixed, q{} for @outside;
    }
    $env->{CONTENT_TYPE} =~ s{$CHARSET_IN_TYPE}{ $self->{to} // 'UTF-8' }e if $fixed ne $body;
    $env->{$_} = length $fixed for 'CONTENT_LENGTH', grep { exists $env->{$_} } 'HTTP_CONTENT_LENGTH';
    delete $env->{HTTP_TRANSFER_ENCODING};
    return $fixed;
}

# The charsets that are declared for the body: in the query, as by action="search?ie=EUC-JP", and in its type.
sub _declared_charsets {
    my ( $self, $env, $query ) = @_;
    my $names     = $self->{charset_param} // [];
    my %value     = URI::Octets::Query::parse_query( $query, separators => '&;' );
    my ($in_type) = $env->{CONTENT_TYPE} =~ $CHARSET_IN_TYPE;

    # Many clients name this one whatever they send, and any bytes decode under it.
    undef $in_type
      if ( $self->{language} || $self->{charsets} ) && ( $in_type // q{} ) =~ /\A(?:iso-8859-1|us-ascii)\z/aai;
    return grep { defined } @value{ '_charset_', ref $names ? @{$names} : $names }, $in_type;
}

1;
