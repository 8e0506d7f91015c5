# Seeded properties of the host functions, with URI.pm and Node's URL as witnesses.
use strict;
use warnings;
use utf8;
use lib 't/lib';

use JSON::PP ();
use Test::More;
use TestKit qw(U B run);

use URI::Octets;
use URI::Octets::Host qw(/./);

srand( $ENV{PROPERTY_SEED} // 1 );
my $count = $ENV{PROPERTY_CASES} // 40_000;

my @NAMES =
  qw(a.example B.example com co.uk é ß 字 я א ２ 1 0x7f 08 xn--9ca XN--a xn-- - _ . . 。 %41 %2e %C3%A9 [::1] ::1);
my @NOISE = (
    qw(/ / // \\ @ @ : :80 :99999 ? % %40 %2F %5C %00 [ ] ＠ ／ ： ℀ ; & < > "),
    '#', q{ }, "\t", "\n", "\0", "\x{AD}", "\x{A0}", "\x{301}"
);
my @STARTS = (
    ( 'http://', 'https://' ) x 4,
    qw(HTTP:// ftp:// file:// http: http:/ http:/// http:\\\\ //),
    ' http://', "ht\ttp://"
);

sub one_of { my @choices = @_; return $choices[ rand @choices ] }

sub text {
    my ($noise) = @_;
    return join q{}, map { one_of( rand() < $noise ? @NOISE : @NAMES ) } 0 .. rand 5;
}

sub outcome {
    my ( $function, $input ) = @_;
    return eval { $function->($input) // 'undef' } // 'error ' . $@->code;
}

my @hosts = map { text(0.1) } 1 .. $count;
for my $name (qw(host_to_ascii host_to_unicode host_key host_of check_host host_for_display registrable_domain)) {
    my $function = __PACKAGE__->can($name);
    my ( @unlike, @unstable, $accepted );
    for my $host (@hosts) {
        my $result = outcome( $function, U($host) );
        push @unlike, $host if $result ne outcome( $function, B($host) );
        next if $result =~ /\A(?:error |undef\z)/;
        $accepted++;
        push @unstable, $host if outcome( $function, $result ) ne $result;
    }
    cmp_ok( $accepted, '>', 50, "$name accepts $accepted" );
    is_deeply( [ splice @unlike,   0, 5 ], [], 'characters and octets give one answer' );
    is_deeply( [ splice @unstable, 0, 5 ], [], 'it is idempotent' );
}

my @urls = grep {
    eval { host_of( U($_) ) }
} map { one_of(@STARTS) . text(0.35) . one_of( q{}, '/', '/' . text(0.5) ) } 1 .. $count;
my $node = <<'END';
const urls = JSON.parse(require('fs').readFileSync(0, 'utf8'));
const hostOf = (url) => { try { return new URL(url, 'https://base.example/').hostname; } catch { return null; } };
console.log(JSON.stringify(urls.map(hostOf)));
END

# The host functions ignore a no-break space around their input. A URL parser is given it without.
my @trimmed = map { s/\A[ \t\n\xA0]+|[ \t\n\xA0]+\z//gr } @urls;
my $browser = JSON::PP::decode_json( ( run( JSON::PP::encode_json( \@trimmed ), 'node', '-e', $node ) )[1] );

my ( @moved, $unseen );
for my $index ( 0 .. $#urls ) {
    my $ours      = host_of( U( $urls[$index] ) );
    my @witnesses = ( URI->new( U( $trimmed[$index] ), 'https' )->host, $browser->[$index] // () );

    # Node 20 refuses some names, such as an invalid A-label in ASCII, that the standard now takes.
    $unseen++ if @witnesses < 2;
    push @moved, [ $urls[$index], $ours, @witnesses ]
      if grep( { outcome( \&host_key, $_ ) ne $ours } @witnesses ) || ( @witnesses < 2 && $ours !~ /xn--/ );
}
cmp_ok( @urls - $unseen, '>', $count / 10,
    'host_of names a host in ' . @urls . " URLs, of which Node refuses $unseen" );
ok( !@moved, 'and it is the one that URI.pm and Node find' ) or diag explain [ splice @moved, 0, 8 ];

done_testing;
