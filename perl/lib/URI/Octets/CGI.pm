package URI::Octets::CGI;

use strict;
use warnings;

use URI::Octets::Request ();

our $VERSION = '0.001000';

my @VARIABLES = qw(QUERY_STRING REDIRECT_QUERY_STRING REQUEST_URI CONTENT_TYPE CONTENT_LENGTH HTTP_TRANSFER_ENCODING);

my ( %original, $original_body, $fixed_request );

sub import {
    my ( undef, @options ) = @_;

    # A second `use` must not take the fixed request for the original.
    if ( defined $fixed_request && $fixed_request eq _identify_request() ) {
        return if !@options;
        @ENV{ keys %original } = values %original;    ## no critic (RequireLocalizedPunctuationVars)
        _replace_standard_input($original_body) if length $original_body;
    }
    return if eval { fix_request(@options); 1 };

    # The script cannot catch this, and without a header its visitor would get status 500.
    my $error = $@;
    print "Status: 413 Content Too Large\r\nContent-Type: text/plain\r\n\r\n", $error->message, "\n"
      if $ENV{GATEWAY_INTERFACE} && ref $error && $error->code eq 'too_long';
    die $error;
}

sub original_query { return $original{QUERY_STRING} }
sub original_body  { return $original_body }

sub fix_request {
    my @options = @_;
    my $request = URI::Octets::Request->new(@options);
    ( $original_body, %original ) = ( undef, %ENV{ grep { defined $ENV{$_} } @VARIABLES } );
    if ( $request->has_form( \%ENV ) ) {

        # The web server has already taken a chunked body apart.
        binmode STDIN;
        $original_body =
          $request->read_body( sub { read STDIN, ${ $_[0] }, $_[1] }, $request->declared_length( \%ENV ) );
    }
    my $form = $request->fix( \%ENV, length $original_body ? $original_body : undef );
    _replace_standard_input($form) if defined $form;
    $fixed_request = _identify_request();
    return;
}

sub _identify_request {
    my $has_descriptor = !tied *STDIN && ( fileno(STDIN) // -1 ) >= 0;
    return join "\0", map { $_ // q{} } @ENV{@VARIABLES}, $has_descriptor ? ( stat STDIN )[ 0, 1 ] : ();
}

# A real descriptor, unlike a handle on a string, also serves sysread and child processes.
sub _replace_standard_input {
    my ($body) = @_;
    local ( $,, $\ ) = ( undef, undef );
    untie *STDIN;
    my $is_replaced = open( my $file, '+>:raw', undef );
    $is_replaced &&=
      print( {$file} $body ) && seek( $file, 0, 0 ) && close(STDIN) && open( STDIN, '<&', $file ) && close $file;
    URI::Octets::Request::fail( unreadable => "Cannot keep the form in a temporary file: $!" ) if !$is_replaced;
    binmode STDIN;
    return;
}

1;

__END__

=head1 NAME

URI::Octets::CGI - fix a CGI script's query string and form with one line

=head1 SYNOPSIS

  use URI::Octets::CGI language => 'ja';
  use CGI;

  my $word = CGI->new->param('q');    # UTF-8, however it was sent

=head1 DESCRIPTION

Before the script reads them, this fixes the query string and an
C<application/x-www-form-urlencoded> body with C<fix_query> from
L<URI::Octets::Query>, whose options it takes. It works with any CGI library,
and under C<-T>. Other bodies are not read.

People type in forms, and may quote mojibake on purpose. So a body is converted,
but is repaired only with C<< repair => 'all' >>. Nothing is repaired in a signed
request.

C<QUERY_STRING>, C<REDIRECT_QUERY_STRING>, C<REQUEST_URI>, C<CONTENT_LENGTH> and
a charset in C<CONTENT_TYPE> are kept in step. The body's charset may be
declared there, or in the query. Standard input becomes
an unnamed temporary file. A body that is shorter than its declared length is
passed on as it came, and so is JSON or XML with the type of a form.

One more option, C<max_size>, limits the body. It is 16 MiB by default. Past it,
C<use> answers with status 413 and dies. If the module is used twice, the last
options that are given count.

=head1 FUNCTIONS

None is exported.

=head2 original_query

=head2 original_body

What the request held, as octets. The body is C<undef> unless it is a form.

=head2 fix_request(%options)

What C<use> does. A process that serves many requests loads the module
with C<use URI::Octets::CGI ()> and calls this at the start of each.

=head1 DIAGNOSTICS

Besides a mistake in the options, the L<URI::Octets::Error> can be:

  too_long    the body is over max_size
  unreadable  it cannot be read, or kept in a temporary file

=cut
