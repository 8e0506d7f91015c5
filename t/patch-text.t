# A program that passes only decoded text stays right.
use strict;
use warnings;
use utf8;
use lib 't/lib';

use Test::More;
use TestKit qw(U B is_string);

use URI::Octets;
use URI::QueryParam;
use URI::Split qw(uri_join);
use URI::URL;
use URI::file;
use URI::http;

local $SIG{__WARN__} = sub { fail("warning: @_") };

sub by_hand { my ($text) = @_; return bless \$text, 'URI::http' }

sub changed {
    my ( $uri, $method, @arguments ) = @_;
    $uri->$method(@arguments);
    return "$uri";
}

# A class's first call goes through URI.pm, and later ones are native.
for my $round ( 1 .. 3 ) {
    my $base = U("\x{3000}http://a/b\xA0");
    is( URI->new( U("<\xA0http://a/\x{2003}>") ),      'http://a/',    'white space inside brackets is trimmed' );
    is( URI->new( U("\xA0<a>") ),                      '%3Ca%3E',      'and outside them it makes them text' );
    is( URI->new('?c')->abs($base),                    'http://a/b?c', 'a base is trimmed' );
    is( URI->new_abs( U("\xA0"), U("ftp://a/b\xA0") ), 'ftp://a/b',    'in new_abs too' );
    is( URI->new('http://a/c')->rel($base),            'c',            'and in rel' );
    is( url( U("#c\x{3000}"), $base )->abs,            'http://a/b#c', 'and by URI::URL' );
    ok( URI->new('http://a/b')->eq($base), 'and in eq' );
    is( URI::file->new( U('/é'), 'unix' ), 'file:///%C3%A9', 'a file name is text' );

    is_string( uri_join( 'x', U('é'), U('字?') ), U('x://é/字%3F'), 'uri_join gives text for text' );
    is_string( uri_join( 'x', U('é'), B('字') ),  B('x://é/字'),    'and octets for a mixture' );
    is_string( changed( URI->new('sip:a'), params_form => U('é') => 1 ), U('sip:a;é=1'),
        'as do the parameters of SIP' );

    my $text = U('http://a/é?b=%C3%A9#字');
    is_string( by_hand($text)->fragment,          U('字'), 'an object that holds text returns it' );
    is_string( by_hand($text)->query_param('b'),  B('é'), 'and decodes escapes to octets' );
    is_string( changed( by_hand($text), 'host' ), $text,  'a getter leaves it alone' );
    is_string(
        changed( by_hand($text), query_param => c => U('é') ),
        U('http://a/é?b=%C3%A9&c=%C3%A9#字'),
        'a setter too'
    );
    is_string( changed( by_hand( U('http://é@a/') ), host => "\xFF" ),
        'http://%C3%A9@%FF/', 'octets do not meet its text' );
    is_string(
        changed( by_hand( U('http://a/?é=%C3%A9&b=1') ), query_param_append => c => 2 ),
        'http://a/?%C3%A9=%C3%A9&b=1&c=2',
        'nor do its own escapes'
    );
}

done_testing;
