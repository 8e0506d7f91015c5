use strict;
use warnings;
use lib 't/lib';

use Test::More;
use Workload;

plan skip_all => 'Test::LeakTrace is not installed' if !eval { require Test::LeakTrace };

my %calls = Workload::calls();
for my $name ( sort keys %calls ) {
    my $call = $calls{$name};
    $call->() for 1 .. 5;

    # Perl keeps a few scalars from the last call, such as $@. A leak grows with the calls.
    cmp_ok( Test::LeakTrace::leaked_count( sub { $call->() for 1 .. 100 } ), '<', 50, "$name leaks no scalars" );
}

done_testing;
