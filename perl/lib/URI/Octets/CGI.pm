package URI::Octets::CGI;

use strict;
use warnings;

use URI::Octets::Request ();

our $VERSION = '0.001000';

my ( $is_imported, $original_query, $original_body );

sub import {
    my ( undef, @options ) = @_;

    # A second `use` must not take the fixed request for the original.
    return $is_imported++ ? URI::Octets::Request->new(@options) : fix_request(@options);
}

sub original_query { return $original_query }
sub original_body  { return $original_body }

sub fix_request {
    my @options = @_;
    my $request = URI::Octets::Request->new(@options);
    ( $original_query, $original_body ) = ( $ENV{QUERY_STRING}, undef );
    $request->fix_environment( \%ENV );
    return if !$request->has_form( \%ENV );

    # The web server has already taken a chunked body apart.
    binmode STDIN;
    $original_body = $request->read_body( sub { read STDIN, ${ $_[0] }, $_[1] }, $request->declared_length( \%ENV ) );
    _replace_standard_input( $request->fix_body( \%ENV, $original_body, $original_query ) ) if length $original_body;
    return;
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

C<QUERY_STRING>, C<REDIRECT_QUERY_STRING>, C<REQUEST_URI>, C<CONTENT_LENGTH> and
a charset in C<CONTENT_TYPE> are kept in step. The body's charset may be
declared there, or by the C<charset_param> in the query. Standard input becomes
an unnamed temporary file. A body that is shorter than its declared length is
passed on as it came.

One more option, C<max_size>, limits the body. It is 16 MiB by default.

=head1 FUNCTIONS

None is exported.

=head2 original_query

=head2 original_body

What the request held, as octets. The body is C<undef> unless it is a form.

=head2 fix_request(%options)

What the first C<use> does. A process that serves many requests loads the module
with C<use URI::Octets::CGI ()> and calls this at the start of each.

=head1 DIAGNOSTICS

Besides a mistake in the options, the L<URI::Octets::Error> can be:

  too_long    the body is over max_size
  unreadable  it cannot be read, or kept in a temporary file

=cut
