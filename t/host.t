use strict;
use warnings;
use utf8;
use lib 't/lib';

use Test::More;
use TestKit qw(U B code is_string);

use URI::Octets::Host qw(/./);

local $SIG{__WARN__} = sub { fail("warning: @_") };

my %checks = (
    'Bücher.de'           => 'no error',
    'example.com.'        => 'trailing_dot',
    'localhost'           => 'single_label',
    'printer.internal'    => 'unlisted_suffix',
    '[::1]'               => 'ip_address',
    'аррӏе.com'           => 'lookalike',
    '-a.com'              => 'invalid_label',
    'ü-.com'              => 'invalid_label',
    'a..com'              => 'invalid_label',
    'a.com..'             => 'invalid_label',
    '*.a.com'             => 'invalid_label',
    'xn--a.com'           => 'invalid_label',
    '1a.xn--4dbrk0ce'     => 'invalid_label',
    'a' x 64 . '.com'     => 'too_long',
    'a.' x 126 . 'com'    => 'too_long',
    '字' x 1200            => 'too_long',
    'a' x 4097            => 'too_long',
    "a\0.com"             => 'forbidden_character',
    'https://example.com' => 'forbidden_character',
    '1.2.3.256'           => 'invalid_ip',
    "a\x{202E}.com"       => 'invalid_idn',
);
is( code { check_host($_) }, $checks{$_}, "check_host: $checks{$_}" ) for sort keys %checks;

my %allowed = (
    ip_address      => '[::1]',
    trailing_dot    => 'example.com.',
    single_label    => 'localhost',
    unlisted_suffix => 'a.internal',
    lookalike       => 'xn--80ak6aa92e.com'
);
is( check_host( $allowed{$_}, allow => [$_] ), $allowed{$_}, "allow $_" ) for sort keys %allowed;
is( code { check_host( 'a_b.internal', allow => ['underscore'] ) },
    'unlisted_suffix', 'allowing one fault allows no other' );
is( code { check_host( 'a.com', @{$_} ) }, 'invalid_option', "check_host( @{$_} )" )
  for [ allow => 'too_long' ], [ alow => 1 ], ['allow'];

my $error = eval { host_key( B('é＠x') ) } // $@;
my $line  = __LINE__ - 1;
is_string( $error->message, U('A host cannot contain "＠" (U+FF20)'), 'the message is characters' );
is_string( "$error", B(qq{A host cannot contain "＠" (U+FF20) at ${\ __FILE__ } line $line.\n}),
    'and octets for a log' );
is( code { host_key(undef) }, 'empty', 'undef is empty' );

my @mixed = map { host_to_unicode($_) } 'xn--9ca', 'a';
ok( utf8::is_utf8( $mixed[0] ) && !utf8::is_utf8( $mixed[1] ), 'one result leaves no flag on the next' );
{
    local $URI::COERCE_OCTETS = 0;
    is( host_of("http://\xC3\xA9.example/\xE9"), 'xn--9ca.example', 'switched off, a host in UTF-8 keeps its key' );
    is( host_key("\xA0\xE9"),                    'xn--9ca',         'switched off, a host is Latin-1' );
    is( code { host_key("a\x8A") },              'invalid_idn',     'and not windows-1252' );
    is( host_key( U('字') ),                      'xn--p8s',         'unless it is flagged' );
    ok( !hosts_look_alike( "\xE9", U('é') ), 'each by itself' );
}

my @fields = qw(kind host subdomain domain suffix section);
my %infos  = (
    'https://A.b.example.co.uk.:1/' => 'domain a.b.example.co.uk a.b example.co.uk co.uk icann',
    'b.github.io'                   => 'domain b.github.io - b.github.io github.io private',
    'localhost:80'                  => 'suffix localhost - - localhost unlisted',
    '0x7f.1'                        => 'ip 127.0.0.1 - - - -',
    'a..com'                        => 'invalid - - - - -',
    'http://a.com\\@b.com/'         => 'invalid - - - - -',
);
for my $text ( sort keys %infos ) {
    my $info = domain_info($text);
    is( join( q{ }, map { $_ // '-' } @{$info}{@fields} ), $infos{$text}, "domain_info of $text" );
    is_deeply(
        [ registrable_domain($text), public_suffix($text) ],
        [ @{$info}{qw(domain suffix)} ],
        'the other two agree'
    );
}
is( public_suffix( 'a.b.github.io', private => 0 ),     'io',                'ICANN rules only' );
is( registrable_domain( 'a' x 4000 . '.com' ),          'a' x 4000 . '.com', 'a long name' );
is( code { registrable_domain( 'a.com', list => {} ) }, 'invalid_option',    'a list must be one' );

done_testing;
