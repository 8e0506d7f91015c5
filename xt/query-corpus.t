# The corpora through the Perl functions, with limits just above the figures in docs/accuracy.md.
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use TestKit qw(shared_file lines_of);

use URI::Octets::Query qw(fix_query parse_query);

sub rows_of {
    my ($name) = @_;
    return map { [ split /\t/ ] } lines_of( shared_file("corpus/$name") );
}

# How many of the queries are not fixed to the right one. Each is [ query, right query, options ].
sub wrong {
    my ( $name, $most, @cases ) = @_;
    my ( $wrong, $unstable ) = ( 0, 0 );
    for my $case (@cases) {
        my ( $query, $expected, @options ) = @{$case};
        my $fixed = fix_query( $query, @options );
        $wrong++ if join( "\0", parse_query($fixed) ) ne join "\0", parse_query($expected);
        $unstable++ if fix_query( $fixed, @options ) ne $fixed;
    }
    ok( @cases && $wrong <= $most && !$unstable,
        "$name: $wrong wrong of " . @cases . ", and $unstable changed by a second fix" );
    return;
}

my @queries = rows_of('decode.tsv');
wrong( 'any',             80, map { [ @{$_}[ 2, 3 ], charsets => 'any' ] } grep { $_->[1] ne 'ISO-2022-JP' } @queries );
wrong( 'with a language', 12, map { [ @{$_}[ 2, 3 ], language => $_->[0] ] } @queries );
wrong( 'UTF-8 under any', 0,  map { [ @{$_}[ 3, 3 ], charsets => 'any' ] } @queries );

my @values = map { [ $_->[0], "q=$_->[1]", "q=$_->[2]" ] } rows_of('repair.tsv');
wrong( 'damaged values', 15, map { [ @{$_}[ 1, 2 ], repair => 'all' ] } grep { $_->[0] ne 'clean' } @values );
wrong( 'correct values', 0,  map { [ @{$_}[ 1, 2 ] ] } grep { $_->[0] eq 'clean' } @values );

done_testing;
