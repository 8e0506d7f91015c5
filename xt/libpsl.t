# Registrable domains against libpsl, under one list.
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use TestKit qw(shared_file lines_of run);

use URI::Octets::Host qw(domain_info host_key host_of);
use URI::Octets::SuffixList;

my $path = '/usr/share/publicsuffix/public_suffix_list.dat';
my $list = URI::Octets::SuffixList->from_file($path);

my %corpus = map {
    ( eval { host_of($_) } // 'invalid.example' ) => 1
} lines_of( shared_file('corpus/urls.txt') );
my @rules              = map { host_key(s/\A(?:[*][.]|!)//r) } grep { m{\A[^/\s]} } lines_of($path);
my %parent_of_wildcard = map { /\A[*][.](.+)/ ? ( host_key($1) => 1 ) : () } lines_of($path);

sub compare {
    my ( $name, @hosts )  = @_;
    my ( undef, $output ) = run( join( "\n", @hosts, q{} ), 'psl', '--load-psl-file', $path, '--print-reg-domain' );
    my %theirs = $output =~ /^(\S+): (\S+)$/gm;
    my %kinds;
    for my $host (@hosts) {
        my $info = domain_info( $host, list => $list );
        next if ( $info->{domain} // '(null)' ) eq $theirs{$host};

        # libpsl splits an address as if it were a name. It also takes "*.kobe.jp" to imply the rule
        # "kobe.jp", which the list's algorithm does not.
        my $kind =
          $info->{kind} eq 'ip' ? 'address' : $parent_of_wildcard{$host} ? 'parent of a wildcard' : 'unexplained';
        push @{ $kinds{$kind} }, $host;
    }
    is_deeply(
        $kinds{unexplained}, undef, join ', ',
        @hosts . " $name",
        map { @{ $kinds{$_} } . " $_" } sort keys %kinds
    ) or diag explain $kinds{unexplained};
    return;
}

compare( 'hosts of the corpus',          sort keys %corpus );
compare( 'hosts at and under the rules', map { ( $_, "a.$_", "b.a.$_" ) } @rules );

done_testing;
