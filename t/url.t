#!perl -T
use strict;
use warnings;
use utf8;
use lib 't/lib';

use Scalar::Util qw(tainted);
use Test::More;
use TestKit qw(U code is_string);

use URI::Octets::Query qw(fix_url);

my ( $legacy, $fixed ) = qw(%EC%E8%F0 %D0%BC%D0%B8%D1%80);

is( fix_url( "http://a/$legacy?q=$legacy#$legacy", language => 'ru' ), "http://a/$fixed?q=$fixed#$fixed", 'each part' );
is( fix_url("/$legacy?q=$legacy"), "/$legacy?q=$legacy", 'nothing is guessed unasked' );
is( fix_url( "?q=$legacy&pw=$legacy", language => 'ru', except => 'pw' ),
    "?q=$fixed&pw=$legacy", 'the options of fix_query' );
is_string( fix_url( U('//é/cafÃ©') ), "//\xC3\xA9/caf%C3%A9", 'text gives octets, and the host stays' );
is( fix_url(undef), q{}, 'undef' );
ok( tainted( fix_url( '/a' . substr $^X, 0, 0 ) ), 'taint stays' );
is( code { fix_url( '/', parts => ['path'] ) }, 'invalid_option', 'an unknown option' );

done_testing;
