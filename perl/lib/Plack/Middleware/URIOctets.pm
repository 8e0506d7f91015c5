package Plack::Middleware::URIOctets;

use strict;
use warnings;

use parent 'Plack::Middleware';

use Scalar::Util         qw(blessed);
use URI::Octets::Request ();

our $VERSION = '0.001000';

my %STATUS_OF_ERROR = ( too_long => 413, unreadable => 400 );

# More than any line of a chunked body needs.
my $LONGEST_LINE = 8192;

sub prepare_app {
    my ($self) = @_;
    $self->{request} =
      URI::Octets::Request->new( map { $_ => $self->{$_} } grep { !/\A(?:app|request)\z/ } keys %{$self} );
    return;
}

sub call {
    my ( $self, $env ) = @_;
    my $request = $self->{request};
    $env->{'urioctets.original_query'} //= $env->{QUERY_STRING};

    my $form;
    if ( $request->has_form($env) && !eval { $form = _read_form( $request, $env ); 1 } ) {
        my $error  = $@;
        my $status = blessed $error && $error->isa('URI::Octets::Error') && $STATUS_OF_ERROR{ $error->code };
        die $error if !$status;
        my $text = $error->message . "\n";
        return [ $status, [ 'Content-Type' => 'text/plain', 'Content-Length' => length $text ], [$text] ];
    }
    my $fixed = $request->fix( $env, $form );
    if ( defined $form ) {
        $env->{'urioctets.original_body'} //= $form;
        _replace_input( $env, $fixed );
    }

    # Plack::Request keeps what an earlier middleware has parsed.
    delete @{$env}{ map { "plack.request.$_" } qw(query query_parameters merged) };
    return $self->app->($env);
}

sub _read_form {
    my ( $request, $env ) = @_;
    my $input = $env->{'psgi.input'};
    $input->seek( 0, 0 ) if $env->{'psgix.input.buffered'};
    my $read   = sub { $input->read( ${ $_[0] }, $_[1] ) };
    my $length = $request->declared_length($env);

    # A web server has already taken a chunked body apart.
    my $is_joined = defined $length || $env->{GATEWAY_INTERFACE};
    return $is_joined ? $request->read_body( $read, $length ) : _read_chunks( $request, $read );
}

sub _replace_input {
    my ( $env, $fixed ) = @_;
    open my $replacement, '<:raw', \$fixed or die "Cannot open the form: $!\n";    ## no critic (RequireBriefOpen)
    $env->{'psgi.input'}           = $replacement;
    $env->{'psgix.input.buffered'} = 1;
    delete @{$env}{ map { "plack.request.$_" } qw(body body_parameters) };
    return;
}

# Some servers pass a chunked body on as it is. Reading past its end would wait for the client.
sub _read_chunks {
    my ( $request, $read ) = @_;
    my $malformed = sub { URI::Octets::Request::fail( unreadable => 'The chunked form is malformed or cut short' ) };
    my $framing   = 0;
    my $read_line = sub {
        my $line = q{};
        while ( $line !~ s/\r?\n\z// ) {
            $read->( \my $byte, 1 )                   or $malformed->();
            length( $line .= $byte ) <= $LONGEST_LINE or $malformed->();
        }
        $request->check_size( ( $framing += length $line ) - $LONGEST_LINE );
        return $line;
    };
    my $body = q{};
    while (1) {
        my ($digits) = $read_line->() =~ /\A 0* ([[:xdigit:]]+) \s* (?: ; | \z )/xa or $malformed->();
        my $size     = length $digits > 8 ? 9**9**9 : hex $digits                   or last;
        $request->check_size( $size + length $body );
        $body .= $request->read_body( $read, $size );
        $read_line->() eq q{} or $malformed->();
    }
    1 while length $read_line->();
    return $body;
}

1;

__END__

=head1 NAME

Plack::Middleware::URIOctets - fix query strings and forms that arrive as mojibake

=head1 SYNOPSIS

  builder {
      enable 'URIOctets', language => 'ru';
      $app;
  };

=head1 DESCRIPTION

Before the application reads them, this fixes the query string and an
C<application/x-www-form-urlencoded> body with C<fix_query> from
L<URI::Octets::Query>, whose options it takes. Other bodies are not read.

People type in forms, and may quote mojibake on purpose. So a body is converted,
but is repaired only with C<< repair => 'all' >>. Nothing is repaired in a signed
request.

C<REQUEST_URI>, C<CONTENT_LENGTH> and a charset in C<CONTENT_TYPE> are kept in
step. The body's charset may be declared there, or in
the query. The originals are in the environment, as C<urioctets.original_query>
and C<urioctets.original_body>.

A body over C<max_size>, which is 16 MiB by default, gets status 413. A chunked
body is joined, and gets 400 if it is malformed. A body that is shorter than its
declared length is passed on as it came, and so is JSON or XML with the type of a
form.

=head1 METHODS

=head2 prepare_app

Dies with a L<URI::Octets::Error> at a mistake in the options.

=head2 call

As in L<Plack::Middleware>.

=cut
