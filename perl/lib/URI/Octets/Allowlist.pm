package URI::Octets::Allowlist;

use strict;
use warnings;

use URI::Octets::XS ();

our $VERSION = '0.001000';

1;

__END__

=encoding UTF-8

=head1 NAME

URI::Octets::Allowlist - a set of allowed hosts that fails closed

=head1 SYNOPSIS

  use URI::Octets::Allowlist;

  my $list = URI::Octets::Allowlist->new('example.com, *.example.com, 日本語.jp');
  $list->allows('Shop.Example.com.');                    # true
  $list->allows_url('https://xn--wgv71a119e.jp/a');      # true
  $list->allows_url('javascript://example.com/');        # false

=head1 DESCRIPTION

Entries and the hosts that are looked up both become keys, as by C<host_key> in
L<URI::Octets::Host>. A look-up takes the same time in a list of any size.
Threads may share a list. To store one, store its entries.

=head1 METHODS

=head2 new($entries, %options)

C<$entries> is a string or an array of strings. Commas and line ends separate
entries. So do tabs and semicolons, and quotes around an entry are dropped, so a
list from a spreadsheet works as it is. An empty list allows nothing.

An entry is a name, an IP address, or a wildcard. C<*.example.com> means the
subdomains of C<example.com> at any depth, but not that name itself. It stops
at a public suffix: C<*.amazonaws.com> does not allow
C<anyone.s3.amazonaws.com>.

A bad entry dies with a L<URI::Octets::Error> that names it, unless
C<< on_invalid => 'skip' >> is given. Text from a C<#> to the end of its line is a
part of one bad entry.

=head2 allows($host)

Whether the host is allowed. Bad input is not, and never dies.

=head2 allows_url($url, schemes => \@schemes)

Whether the text is a URL with an allowed host and one of the schemes, which by
default are C<http> and C<https>. The port does not count. A relative URL is not
allowed, nor is one with a control character, or one that C<host_of> refuses.

=head2 skipped

The message for each entry that was skipped.

=head1 DIAGNOSTICS

C<new> has the codes of C<host_key>, and these:

  invalid_label  an empty label, or a character such as a misplaced "*"
  public_suffix  a wildcard such as *.co.uk or *.github.io
  invalid_ip     a number such as 12, which a browser would read as 0.0.0.12
  ip_address     a wildcard over an address

=cut
