package URI::Octets::Query;

use strict;
use warnings;

use Exporter        qw(import);
use URI::Octets::XS ();

our $VERSION   = '0.001000';
our @EXPORT_OK = qw(
  percent_encode percent_decode parse_query build_query query_with
  decode_query query_charset fix_query fix_url repair_mojibake
);

1;

__END__

=encoding UTF-8

=head1 NAME

URI::Octets::Query - query strings as octets, and in unknown charsets

=head1 SYNOPSIS

  use URI::Octets::Query qw(build_query query_with decode_query fix_query);

  build_query( q => '字 a', page => 2 );                   # q=%E5%AD%97+a&page=2
  query_with( 'q=%93%8c&page=1', page => 2 );              # q=%93%8c&page=2
  decode_query( 'q=%83e%83X%83g', language => 'ja' );      # ('q', 'テスト')
  fix_query('q=caf%C3%83%C2%A9');                          # q=caf%C3%A9

=head1 DESCRIPTION

The functions are exported on request, and neither load nor patch URI.pm. A
flagged string stands for its UTF-8 octets, and any other for its own bytes.
C<undef> is read as an empty string. Results are octets unless said otherwise,
and keep their input's taint. A query is given without its C<?>.

=head1 OCTETS

=head2 percent_encode($string, %options)

Escapes all but C<A-Za-z0-9-._~>, in upper-case hexadecimal.

C<< component => $name >> escapes only what that component cannot hold: one of
C<segment>, C<path>, C<query>, C<fragment>, C<userinfo> and C<form>. A form's
space becomes C<+>. With C<< keep_escapes => 1 >>, an existing C<%XX> stays.

=head2 percent_decode($string, %options)

Replaces each escape with its octet. A malformed escape stays. With
C<< component => 'form' >>, a C<+> is a space.

=head2 parse_query($query, %options)

The names and values as a flat list, by the URL Standard's form rules. Only C<&>
separates fields, unless C<< separators => '&;' >> is given.

=head2 build_query(@pairs)

The reverse. An array as a value gives a field for each of its elements.

=head2 query_with($query, @pairs)

The query with those names set. An array gives several values, and C<undef>
removes the name. The values take the place of the name's first field, and a new
name goes at the end. Every other byte stays.

=head1 CHARSETS AND MOJIBAKE

=head2 decode_query($query, %options)

The names and values as a flat list of characters, with double encoding
repaired. It dies rather than lose a byte. It also takes C<separators>.

=head2 query_charset($query, %options)

The WHATWG name of the charset that C<decode_query> uses, or C<undef> where that
dies. A query in ASCII is C<UTF-8>, unless it declares another charset.

=head2 fix_query($query, %options)

The query in UTF-8, with double encoding repaired. The order, the separators
C<&> and C<;>, and all that needs no change or cannot be decoded stay byte for
byte. A declaration that the fix outdates is updated. No parameter is added,
removed or merged, so a damaged name stays if the query also has its repaired
form. Fixing a fixed query changes nothing.

=head2 fix_url($url, %options)

The same for the path, the query and the fragment of a URL or a relative
reference. The scheme and the host stay, and so does a C<data:> URL. A path that
is valid UTF-8 is never taken for another charset, and no segment gains a slash
or a dot. Segments have no names, so C<except> and C<only> do not cover them.

=head2 repair_mojibake($string, %options)

One value, not percent-encoded, with UTF-8 that was misread as ISO-8859-1 or
windows-1252 restored, in all or part of it, up to four layers deep.

=head2 Options

=over

=item C<< charsets => \@labels >>, C<< language => $tag >>

The candidates besides UTF-8. The most plausible text wins, not the first that
decodes. The whole query is evidence, but a value that is plainly UTF-8 stays
UTF-8. B<With neither option, nothing is guessed.>

Labels are WHATWG's, or Encode's such as C<cp932>. C<< charsets => 'any' >>
guesses among all. ISO-2022-JP is a candidate only where it is named, or under
C<ja>. C<language> also takes an array.

=item C<< charset_param => $name >>

A parameter that declares the charset. C<_charset_> and C<utf8=✓> always do. A
declaration holds only if the bytes decode under it, and never brings in
ISO-2022-JP or UTF-16. It also settles one or two characters that could be
either UTF-8 or Chinese, Japanese or Korean.

=item C<< to => $label >>

The charset that C<fix_query> writes, as a browser would: with C<&#NNNN;> for a
character that it lacks. There it is also a candidate, and wins close
calls, since the application's own links are in it. A text of one or two
characters can still be misread, so with this option a second fix may change
the result.

=item C<< percent_u => 1 >>

Reads JavaScript's C<%uXXXX>, with surrogate pairs. Other octets in such a value
that stand alone or do not decode are ISO-8859-1, as C<escape()> writes them. A value with
C<%u0000>, C<%uFFFD> or half of a pair is undecodable.

=item C<< character_references => 1 >>

Reads C<&#NNNN;> where the query's charset lacks that character, or, in an ASCII
query, where a candidate does.

=item C<< except => \@names >>

Names whose values are left alone, such as passwords, signatures and binary
data. C<decode_query> returns them as octets. To C<fix_query>, a value ends at a
C<;> that is followed by another C<name=>.

=item C<< repair => 0 >>

Leaves double encoding as it is.

=back

=head1 DIAGNOSTICS

A failure is a L<URI::Octets::Error>.

  undecodable       decode_query cannot read the parameter that it names
  unknown_charset   a label in charsets or to
  unknown_language  a tag in language
  invalid_option    an unknown option, or a name without a value

=head1 SEE ALSO

L<URI::Octets::CGI>, L<Plack::Middleware::URIOctets>, and
F<docs/legacy-applications.md> in the distribution.

=cut
