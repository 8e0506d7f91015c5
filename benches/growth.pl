# Time and peak memory at ten times the size, each in a new process.
use strict;
use warnings;
use lib 't/lib';

use List::Util qw(min);
use TestKit    qw(run_perl);

my @JOBS = (
    [ '`query_form`, set and get', '@in = ( a => "\xE9" ) x $n',   '$u->query_form(@in); @r = $u->query_form' ],
    [ '`new_abs`, a `../` chain',  '$in = "b/" x $n . "../" x $n', 'URI->new_abs( $in, $u )' ],
    [ '`as_iri`',                  '$u->path( "%E9%C3%A9" x $n )', '$u->as_iri' ],
    [ '`fix_query`',               '$in = "q=%EC%E8%F0&" x $n',    'fix_query( $in, language => "ru" )' ],
);

# The size is an argument, so under -T it taints the input.
my @TAINTED_JOBS = (
    [ '`new_abs` on ftp, under `-T`', '$in = "b/" x $n . "../" x $n', 'URI->new_abs( $in, "ftp://a/" )' ],
    [
        '`query_param_delete` under `-T`',
        'require URI::QueryParam; $u->query( "a=1&b=2&" x $n )',
        '$u->query_param_delete("a")'
    ],
);
push @JOBS, map { [ @{$_}, '-T' ] } @TAINTED_JOBS;

# The fields that cost the most for their size. `$_` counts them.
my @SHAPES = (
    [ 'Empty',                             'q{}' ],
    [ 'A name of one byte',                '"\xE9"' ],
    [ 'A value of one byte',               '"=\xE9"' ],
    [ 'Different values of three bytes',   '"=" . pack "C3", map { 128 | $_ & 127 } $_, $_ >> 7, $_ >> 14' ],
    [ 'One damaged character',             '"\xC3\x83\xC2\xA9"' ],
    [ 'One character that may be damaged', '"\xC3\x85\xC2\xA1"' ],
);

my $PROGRAM = <<'END';
sub peak { open my $file, '<', '/proc/self/status' or die; local $/; <$file> =~ /VmHWM:\s*(\d+)/; $1 }
( $n, $u, $memory ) = ( shift, URI->new('http://a/'), peak() );
%s;
$start = clock_gettime(CLOCK_PROCESS_CPUTIME_ID);
%s;
print clock_gettime(CLOCK_PROCESS_CPUTIME_ID) - $start, ' ', peak() - $memory;
END

sub cost {
    my ( $rounds, $size, $setup, $call, @switches ) = @_;
    my @modules =
      ( qw(-MURI::Octets -MURI::Octets::Query=fix_query), '-MTime::HiRes=clock_gettime,CLOCK_PROCESS_CPUTIME_ID' );
    my @runs =
      map { [ split q{ }, run_perl( @switches, @modules, '-e', sprintf( $PROGRAM, $setup, $call ), $size ) ] }
      1 .. $rounds;
    return [ min( map { $_->[0] } @runs ), $runs[0][1] ];
}

print "| From 100,000 items to a million | Time | Memory |\n| --- | ---: | ---: |\n";
for my $job (@JOBS) {
    my ( $name, @code ) = @{$job};
    my ( $small, $large ) = map { cost( 5, $_, @code ) } 100_000, 1_000_000;
    printf "| %s | %.1fx | %.1fx |\n", $name, map { $large->[$_] / $small->[$_] } 0, 1;
}

print
  "\n| `fix_query` with `any`, on 16 MiB of one kind of field | Seconds | MB, beyond the query |\n| --- | ---: | ---: |\n";
for my $shape (@SHAPES) {
    my ( $name, $field ) = @{$shape};
    my $setup = qq{\$in = "\\xE9&"; \$_++, \$in .= ($field) . "&" while length \$in < \$n; \$memory = peak()};
    my ( $seconds, $kilobytes ) = @{ cost( 2, 2**24, $setup, 'fix_query( $in, charsets => "any" )' ) };
    printf "| %s | %.1f | %.0f |\n", $name, $seconds, $kilobytes / 1000;
}
