# Rules 2 and 3.
use strict;
use warnings;
use utf8;
use lib 't/lib';

use Test::More;
use TestKit qw(U B is_string);

use URI::Octets;
use URI::IRI;
use URI::QueryParam;
use URI::Octets::Query qw(percent_encode);

local $SIG{__WARN__} = sub { fail("warning: @_") };

sub after {
    my ( $text, $method, @arguments ) = @_;
    my $uri = URI->new($text);
    $uri->$method(@arguments);
    return "$uri";
}

my %converted = ( 'Bücher.EXAMPLE.' => 'xn--bcher-kva.example.', '１２７。０。０。１' => '127.0.0.1', "a\x{AD}b" => 'ab' );
my @refused   = ( 'é..a', 'é' x 64, 'a／b', 'a：1', "é\x{202E}", 'xn--a.é', "\x{AD}", '字' x 1400 );
my %entering  = ( %converted, map { $_ => percent_encode( U($_) ) } @refused );

for my $host ( sort keys %entering ) {
    my $expected = $entering{$host};
    for my $given ( U($host), B($host) ) {
        for my $scheme (qw(http ftp ldap)) {
            my @uris = (
                URI->new("$scheme://u\@$given:1"),
                URI->new_abs( "//u\@$given:1", "$scheme://a/" ),
                after( "$scheme://u\@a:1", host      => $given ),
                after( "$scheme://u\@a",   host_port => "$given:1" ),
                after( "$scheme://a",      authority => "u\@$given:1" ),
            );
            is( "@uris", join( q{ }, ("$scheme://u\@$expected:1") x 5 ), "$scheme: " . substr $expected, 0, 30 );
        }
    }
}

is( URI->new( U('http://é.example:/') ), 'http://xn--9ca.example:/',            'an empty port' );
is( URI->new( U('http://é::1/') ),       'http://xn--9ca::1/',                  'both layers agree on a second port' );
is( URI->new( U('sip:é@é.example;a') ),  'sip:%C3%A9@xn--9ca.example;a',        'a SIP URI has a host too' );
is( after( 'sip:u@a', host => B('é') ),  'sip:u@xn--9ca',                       'and its setter' );
is( URI->new( U('other://é/') ),         'other://%C3%A9/',                     'other schemes have none' );
is( URI->new('http://%C3%89.EXAMPLE:80')->canonical, 'http://xn--9ca.example/', 'canonical converts an escaped host' );
is( URI->new('http://A%E9/')->canonical,             'http://a%E9/',            'but guesses no charset' );
ok( URI->new('http://%C3%A9/')->eq( U('http://é/') ), 'and so does eq' );

my %ihost = (
    'XN--BCHER-KVA.Example' => U('bücher.Example'),
    'b%C3%BCcher.example'   => U('bücher.example'),
    'r%E9.example'          => 'r%E9.example',
    'xn--3.xn--9ca'         => 'xn--3.xn--9ca',
    '[::1]'                 => '::1',
);
is_string( URI->new("http://$_/")->ihost, $ihost{$_}, "ihost of $_" ) for sort keys %ihost;
is( URI->new('http:/a')->ihost, undef, 'ihost without a host' );

is_string( URI->new('http://xn--3.example/%c3%a9%e9%C2%9B%C2%A0%20')->as_iri,
    U('http://xn--3.example/é%E9%C2%9B%C2%A0%20'), 'as_iri' );
is_string( URI->new('mailto:%C3%A9@xn--9ca')->as_iri, U('mailto:é@xn--9ca'), 'as_iri without a server' );

for my $round ( 'autoloaded', 'defined' ) {
    my $iri = URI::IRI->new("http://\xE9.example/");
    $iri->path( B('é') );
    $iri->query_form( { U('é') => [ B('é'), U('字') ] } );
    is_string( "$iri", U('http://é.example/é?é=é&é=字'), "URI::IRI's constructor takes characters, $round" );
    $iri->host("\xFC.example");
    is( $iri->host, 'xn--tda.example', 'and so does its host' );
    $iri->host_port( B('é.example:1') );
    is( $iri->host, 'xn--9ca.example', 'but no other method' );
}

{
    local $URI::COERCE_OCTETS = 0;
    is( after( 'http://a/', host => B('é') ), 'http://xn--gba5c/', 'switched off, the conversion is URI.pm\'s' );
    ok( !eval { URI->new('http://xn--3/')->ihost; 1 }, 'and so is ihost' );
}

done_testing;
