use strict;
use warnings;
use lib 't/lib';

use File::Path qw(make_path);
use File::Temp qw(tempdir);
use Test::More;
use TestKit qw(run run_perl perl_command);

local $ENV{URI_OCTETS_AUDIT} = 1;

my $prelude = <<'END';
use URI::Octets; use URI::QueryParam; use URI::IRI;
utf8::upgrade( my $flagged = 'secret' ); my $uri = URI->new('http://a.example/?secret=%C3%A9');
END

# What the program prints, and its warnings without their advice.
sub audited {
    my ( $switch, $program, @switches ) = @_;
    my ( undef, $output, $warnings ) =
      run( q{}, perl_command(), @switches, '-e', "$prelude\$URI::COERCE_OCTETS = $switch; $program" );
    unlike( $warnings, qr/secret/, 'no value is named' );
    return ( $output, $warnings =~ s/^URI::Octets audit: (.*?: [^:]*): \w.*[.]$/$1/gmr );
}

my @changes = (
    [ '$uri->query_form( $flagged => "secret\xC3\xA9" )',               'URI::_query::query_form',  'double encoding' ],
    [ '$uri->query_param( $flagged . 1 => 1 )',                         'URI::_query::query_param', 'double encoding' ],
    [ '$uri->query_form( { $flagged => ["caf\xE9"] } )',                'URI::_query::query_form',  'Latin-1 text' ],
    [ '$uri = URI->new("http://secr\xE9t/")',                           'URI::new',                 'Latin-1 host' ],
    [ '$uri->host("secr\xC3\xA9t")',                                    'URI::_server::host',       'host' ],
    [ '$uri = URI->new("http://%C3%A9/")->canonical',                   'URI::http::canonical',     'host' ],
    [ '$uri = URI->new("http://a/%C2%A0")->as_iri',                     'URI::_server::as_iri',     'IRI' ],
    [ 'require URI::URL; $uri = URI::URL->new( "//secr\xE9t/", $uri )', 'URI::new',                 'Latin-1 host' ],
    [ '$uri = URI->new_abs( "//secr\xE9t/", $uri )',                    'URI::new_abs',             'Latin-1 host' ],
    [ '$uri = URI->new("http://xn--9ca/")->eq("http://\xE9/")',         'URI::eq',                  'Latin-1 host' ],
    [
        '$uri = $uri->query_param( "\x{5B57}" ) // URI->new("?%E5%AD%97=1")->query_param("\x{5B57}") // 0',
        'URI::_query::query_param', 'characters'
    ],
    [ '$uri->path("%E9"); $uri->query_form( $flagged => "\xC3\xA9" )', 'URI::_query::query_form', 'double encoding' ],
);
for my $change (@changes) {
    my ( $call, $method, $kind ) = @{$change};
    for my $switch ( 0, 1 ) {
        my $program =
          "my \$start = \$uri; for ( 1 .. 3 ) { \$uri = \$start->clone; $call } utf8::encode( \$uri .= '' ); print \$uri";
        my ( $output, $warnings ) = audited( $switch, $program );
        is( $warnings, "$method at -e line 3: $kind\n", "once, with the switch at $switch: $call" );
        local $ENV{URI_OCTETS_AUDIT} = 0;
        is(
            $output,
            run_perl( '-e', "$prelude\$URI::COERCE_OCTETS = $switch; $program" ),
            'and the result is as without the audit'
        );
    }
}

my $unaffected =
  '$uri->query_form( a => "\xC3\xA9" ); $uri->path("\x{5B57}"); $uri->host("\x{5B57}.jp"); my @all = ( $uri->ihost, $uri->as_iri )';
is( ( audited( 1, $unaffected ) )[1], q{}, 'a call that does not depend on the switch is silent' );

my $text_only = <<'END' =~ tr/\n/ /r;
URI->new("\x{3000}http://a/\xA0"); URI->new_abs( "a\x{3000}", $uri ); require URI::Split;
URI::Split::uri_join( "x", "\x{5B57}" ); my $iri = URI::IRI->new("http://a/"); $iri->path("\xE9"); $iri->host("\xE9")
END
is( ( audited( $_, $text_only ) )[1], q{}, "and so is what the patch leaves to decoded text, at $_" ) for 0, 1;

sub kinds { my ($program) = @_; return join ', ', ( audited( 0, $program ) )[1] =~ /line 3: (.*)/g }
is(
    kinds('$uri->clone->query_form( $flagged => $_ ) for ( "\xC3\xA9", "\xE9" ) x 2'),
    'double encoding, Latin-1 text',
    'one kind does not hide another at the same line'
);
is( kinds('$uri->query_param( $flagged . 1 => "\xE9" )'), 'double encoding, Latin-1 text', 'nor in the same call' );

my $once = 'package Once { use overload q{""} => sub { print "read"; "\xE9" } } $uri->host( bless [], "Once" )';
is( ( audited( 0, $once ) )[0], 'read', 'an argument is still stringified once' );

my $library = tempdir( CLEANUP => 1 ) . '/lib/perl5';
make_path($library);
open my $module, '>', "$library/Client.pm" or die "Cannot write: $!\n";
print {$module} 'package Client; sub get { URI->new(@_) } 1';
close $module;
my ( undef, $warnings ) =
  audited( 1, qq{use Client; Client::get("http://\\xE9/");\nClient::get("http://\\xE9/")}, "-I$library" );
is(
    $warnings,
    join( q{}, map { "URI::new at -e line $_: Latin-1 host\n" } 3, 4 ),
    q{a library's call is laid to the application's lines}
);

local $ENV{URI_OCTETS_AUDIT} = 0;
is( run_perl( '-MURI::Octets', '-e', 'URI->new("http://\xE9/"); print $INC{"URI/Octets/Audit.pm"} // "absent"' ),
    'absent', 'off, it is not loaded' );

done_testing;
