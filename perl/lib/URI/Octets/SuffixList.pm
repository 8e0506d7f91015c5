package URI::Octets::SuffixList;

use strict;
use warnings;

use URI::Octets::XS ();

our $VERSION = '0.001000';

1;

__END__

=head1 NAME

URI::Octets::SuffixList - a Public Suffix List from a file

=head1 SYNOPSIS

  use URI::Octets::Host qw(registrable_domain);
  use URI::Octets::SuffixList;

  my $list = URI::Octets::SuffixList->from_file(
      '/usr/share/publicsuffix/public_suffix_list.dat');
  registrable_domain( $url, list => $list );

  print URI::Octets::SuffixList->version;    # of the built-in list

=head1 METHODS

=head2 from_file($path, max_size => $bytes)

Reads a list in the format of the Public Suffix List project: UTF-8, with its
rules between the lines that begin and end the ICANN and private sections.
Either section may be absent, but one that is begun must be ended.
C<max_size> is 16 MiB by default. Threads may share a list.

=head2 version

On the class, the built-in list's version: C<psl> and the release of that Rust
crate, which follows each change to the list. On an object, the file's
C<VERSION> line, or C<undef> if it has none.

=head1 DIAGNOSTICS

A failure is a L<URI::Octets::Error>.

  unreadable    the file cannot be opened or read
  too_long      it is over max_size
  invalid_list  it has no rules, ends within a section, or has a line that is no rule

=cut
