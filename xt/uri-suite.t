# URI.pm's own tests, under the patch.
use strict;
use warnings;
use lib qw(t/lib xt/lib);

use Suites qw(outcomes);
use Test::More;

my %EXPECTED_FAILURES = (
    't/iri.t 12'     => 'expects A-labels for a host in Latin-1, which rule 2 percent-encodes',
    't/iri.t 13'     => 'expects an A-label for C1 controls to be decoded, which rule 3 leaves as it is',
    't/old-base.t 2' => 'two of its assertions expect A-labels for a host in Latin-1',
);

sub failures {
    my ($switches) = @_;
    my $passed = outcomes( 'liburi-perl', $switches );
    cmp_ok( scalar keys %{$passed}, '>', 500, "$switches runs the suite: " . grep { !/ 0\z/ } keys %{$passed} );
    return [ sort grep { !$passed->{$_} } keys %{$passed} ];
}

is_deeply( failures('-MSwitchOff'), [], 'with the switch off, all of it passes' );
my $failures = failures('-MURI::Octets');
is_deeply( $failures, [ sort keys %EXPECTED_FAILURES ], 'with it on, only the listed assertions fail' )
  or diag explain $failures;

done_testing;
