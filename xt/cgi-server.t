# The CGI scripts of examples/ behind lighttpd, asked by a client and by Chromium.
use strict;
use warnings;
use utf8;
use lib qw(t/lib xt/lib);

use Cwd         qw(abs_path);
use Digest::MD5 qw(md5_hex);
use File::Temp  qw(tempdir);
use POSIX       ();
use Server;
use Test::More;
use TestKit     qw(B lines_of);
use Time::HiRes qw(sleep);

my $site  = tempdir( CLEANUP => 1 );
my %TYPED = (
    Shift_JIS      => '表計算ソフト①',
    'EUC-JP'       => 'はてなの検索 & 😀',
    'windows-1251' => 'Привет, мир 字',
    'UTF-8'        => 'café 日本語 мир 😀'
);

sub put {
    my ( $name, @lines ) = @_;
    open my $file, '>:raw', "$site/$name" or die "Cannot write $name: $!\n";
    print {$file} map { "$_\n" } @lines;
    close $file or die "Cannot write $name: $!\n";
    chmod 0755, "$site/$name";
    return;
}

# Under -T, only the first line can say where the modules are.
symlink abs_path("blib/$_"), "$site/$_" or die "Cannot link: $!\n" for qw(lib arch);
for my $name (qw(search.cgi upload.cgi)) {
    my ( undef, @script ) = lines_of("examples/$name");
    put( $name, "#!$^X -T -I$site/lib -I$site/arch", @script );
}

sub in_script { my ($text) = @_; return $text =~ s/([^ -~])/sprintf '\\u{%X}', ord $1/ger }

# Keeps what the script prints, since the browser gives no sign that it has its answer.
put(
    'record', '#!/bin/sh',
    qq{"\$1" 2>$site/complaint >$site/partial},
    "mv $site/partial $site/answer",
    "cat $site/answer"
);

for my $charset ( keys %TYPED ) {
    my $typed  = in_script( $TYPED{$charset} );
    my $script = "document.forms[0].q.value = '$typed'; document.getElementById(location.hash.slice(1)).click()";
    put( "search.$charset", lines_of('examples/search.html'), "<script>$script</script>" );
}

# In Shift_JIS, the file's name ends in the octet of a backslash. The content has every octet.
my $content = join( q{}, map { chr } 0 .. 255 ) x 4096;
put( 'upload.Shift_JIS', lines_of('examples/upload.html'), map { in_script($_) } split /\n/, <<'END' );
<script>
const chosen = new DataTransfer(), form = document.forms[0];
chosen.items.add(new File([Uint8Array.from({length: 256 * 4096}, (_, at) => at)], '来週の予定表'));
form.file.files = chosen.files;
form.elements.title.value = '会議の資料①';
form.querySelector('button').click();
</script>
END

my $server = Server->start(
    sub {
        my ($port) = @_;
        put(
            'lighttpd.conf',
            qq{server.document-root = "$site"},
            qq{server.bind = "127.0.0.1"},
            "server.port = $port",
            qq{server.errorlog = "$site/errors"},
            'server.http-parseopts = ("url-invalid-utf8-reject" => "disable")',
            'server.modules = ("mod_cgi")',
            qq{cgi.assign = (".cgi" => "$site/record")},
            'mimetype.assign = (' . join( ', ', map { qq{".$_" => "text/html; charset=$_"} } keys %TYPED ) . ')',
        );
        exec qw(lighttpd -D -f), "$site/lighttpd.conf" or die "Cannot run lighttpd: $!\n";
    }
);

sub found { my ($word) = @_; return B("200 You searched for: $word\n") }

my %SENT = (
    'q=%83e%83X%83g'       => 'テスト',
    'q=%EF%F0%E8%E2%E5%F2' => 'привет',
    'q=caf%C3%83%C2%A9'    => 'café',
    'q=%E5%AD%97'          => '字'
);
for my $query ( sort keys %SENT ) {
    is( $server->ask("GET /search.cgi?$query"),     found( $SENT{$query} ),             "GET $query" );
    is( $server->ask( 'POST /search.cgi', $query ), found( $SENT{$query} =~ s/é/Ã©/r ), 'and POST, unrepaired' );
}
is(
    $server->ask(
        'POST /search.cgi',
        "4\r\nq=%8\r\n9\r\n3e%83X%83\r\n1\r\ng\r\n0\r\n\r\n",
        'Transfer-Encoding: chunked'
    ),
    found('テスト'),
    'a chunked body'
);
is( $server->ask( 'POST /search.cgi', q{} ), found(q{}), 'an empty body' );
like( $server->ask( 'POST /search.cgi', 'a' x ( 2**24 + 1 ) ),
    qr/\A413 /, 'an oversized body does not reach the script' );
like( join( "\n", lines_of("$site/complaint") ), qr/The form is longer than 16777216 bytes/, 'and the log says why' );

my @chromium = (
    qw(chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking),
    qw(--disable-component-update --disable-sync --no-proxy-server --remote-debugging-port=0),
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    $> == 0 ? '--no-sandbox' : ()
);

sub answer_for {
    my ($page) = @_;
    my $profile = tempdir( DIR => $site );
    unlink "$site/answer";
    my $pid = fork // die "Cannot fork: $!\n";
    if ( !$pid ) {
        setpgrp;
        open STDERR, '>', "$profile/log" or POSIX::_exit(1);
        exec @chromium, "--user-data-dir=$profile", $server->url . "/$page" or POSIX::_exit(1);
    }
    for ( 1 .. 1200 ) { last if -e "$site/answer"; sleep 0.1 }
    kill KILL => -$pid;
    waitpid $pid, 0;
    return ( lines_of("$site/answer") )[-1];
}

for my $charset ( sort keys %TYPED ) {
    for my $method (qw(get post)) {
        is(
            answer_for("search.$charset#$method"),
            B("You searched for: $TYPED{$charset}"),
            "Chromium, \U$method\E from a page in $charset"
        );
    }
}

is(
    answer_for('upload.Shift_JIS'),
    B( '会議の資料①, 来週の予定表, ' . md5_hex($content) ),
    'Chromium, an upload from a page in Shift_JIS'
);
is_deeply( [ lines_of("$site/complaint") ], [ ('converted in multipart, from Shift_JIS') x 2 ],
    'in which it was sent' );

done_testing;
