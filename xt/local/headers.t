# Each header of the XS includes what it uses, and none includes itself by way of others.
use strict;
use warnings;
use lib 't/lib';

use Config qw(%Config);
use Test::More;
use TestKit qw(lines_of run);

my @headers = map { s{\Aperl/xs/}{}r } glob 'perl/xs/*.h perl/xs/patch/*.h';
cmp_ok( scalar @headers, '>', 20, 'the headers were found' );

my %includes = map {
    $_ => [ map { /\A#include "(.+)"/ } lines_of("perl/xs/$_") ]
} @headers;

sub reachable_from {
    my ($header) = @_;
    my ( %is_reached, @next );
    push @next, @{ $includes{$header} };
    while ( my $name = shift @next ) {
        push @next, @{ $includes{$name} // [] } if !$is_reached{$name}++;
    }
    return \%is_reached;
}
is_deeply( [ grep { reachable_from($_)->{$_} } @headers ], [], 'there is no cycle' );

my @compiler = ( split( q{ }, "$Config{cc} $Config{ccflags}" ), "-I$Config{archlibexp}/CORE", qw(-Iinclude -Iperl/xs) );
for my $header (@headers) {
    my @options = qw(-fsyntax-only -Werror=implicit-function-declaration -DXS_VERSION="0" -x c -);
    my ( $status, undef, $errors ) = run( qq{#include "$header"\n}, @compiler, @options );
    is( $status, 0, "$header compiles alone" ) or diag $errors;
}

done_testing;
