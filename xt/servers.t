# Each part of a request, to each kind of server and each kind of script, again and again through one worker.
use strict;
use warnings;
use utf8;
use lib qw(t/lib xt/lib);

use Digest::MD5 qw(md5_hex);
use Encode      qw(encode);
use Site;
use Test::More;
use TestKit qw(B);

my $OPTIONS = q{language => 'ja', max_size => 5000, parts => [qw(query form multipart path referer cookies)]};
my $LINE    = "use URI::Octets::CGI $OPTIONS;";
my %READERS = ( pm => 'CGI.pm', simple => 'CGI::Simple', hand => 'by hand' );

# The first has a backslash and a bar among its octets in Shift_JIS.
my @WORDS = ( [ '表計算ポータル', 'cp932' ], [ 'はてなの検索', 'euc-jp' ], [ '日本語のまま', 'UTF-8' ], [ '東京の予定表', 'cp932' ] );

# Every octet, and what looks like text to fix. It is too long to stay in memory.
my $FILE = ( join( q{}, map { chr } 0 .. 255 ) . "\r\n--bound\x83e\x83X\x83g" ) x 1200;

# What the servers log as they start and stop.
my $ROUTINE = join '|', ':notice]', 'mpm_', 'Starman', 'Binding to', 'Resolved', 'Setting [ug]id', 'server started';

my $site = Site->new;
for my $name ( keys %READERS ) {
    my $answer = "Echo::answer('$READERS{$name}');";
    $site->put_script( "$_/$name", $LINE, 'use Echo;', $answer ) for qw(cgi registry perlrun);
    $site->put_script(
        "fcgi/$name", $LINE,
        'use Echo; use FCGI; my $request = FCGI::Request();',
        "while ( \$request->Accept >= 0 ) { $answer }"
    );
}
my $LOOP = 'use Echo; while ( my $cgi = CGI::Fast->new ) { Echo::answer($cgi) }';
$site->put_script( 'fcgi/fast', $LINE,                'use CGI::Fast;', $LOOP );
$site->put_script( 'fcgi/late', 'use CGI::Fast;',     $LINE,            $LOOP );
$site->put_script( 'fcgi/bare', 'require CGI::Fast;', $LOOP );
$site->put_script(
    'fcgi/explicit',
    'use URI::Octets::CGI (); use Echo; use FCGI; my $request = FCGI::Request();',
    "while ( \$request->Accept >= 0 ) { URI::Octets::CGI::fix_request($OPTIONS); Echo::answer('CGI.pm') }"
);
for my $folder (qw(cgi registry perlrun)) {
    $site->put_script( "$folder/bare", 'use Echo; Echo::answer("CGI.pm");' );
    $site->put_script(
        "$folder/explicit",                         'use URI::Octets::CGI ();',
        "URI::Octets::CGI::fix_request($OPTIONS);", 'use Echo; Echo::answer("CGI.pm");'
    );
    $site->put_script(
        "$folder/again", 'use URI::Octets::CGI language => "ru";',
        $LINE,
        'URI::Octets::CGI::fix_request();',
        'use Echo; Echo::answer("CGI.pm");'
    );
}
$site->put_script( 'cgi/hop', <<'END' );
my ( undef, $left, $folder ) = split '/', $ENV{PATH_INFO};
print 'Location: ', --$left ? "/cgi/hop/$left/$folder" : "/$folder/pm", "\r\n\r\n";
END
my $LIMIT = '$CGI::POST_MAX = 14;';
$site->put_script( 'registry/limit', $LINE, "use CGI; use Echo; $LIMIT", 'Echo::answer("CGI.pm");' );
$site->put_script( 'fcgi/limit',     $LINE, "use CGI::Fast; $LIMIT",     $LOOP );
$site->put_script( 'fcgi/handles',   $LINE, <<'END' );
use FCGI; use IO::Handle;
my ( $in, $out, $errors ) = map { IO::Handle->new } 1 .. 3;
my $request = FCGI::Request( $in, $out, $errors, \my %env );
print {$out} "Content-Type: text/plain\r\n\r\n$env{QUERY_STRING} ", getc $in, <$in> while $request->Accept >= 0;
END
$site->put( 'lib/Handler.pm', <<"END" );
package Handler; use CGI; use URI::Octets::CGI ();
sub handler { URI::Octets::CGI::fix_request($OPTIONS); \$_[0]->print( 'q: ', scalar CGI->new( \$_[0] )->param('q') ); 0 }
1;
END
my $REDIRECT = 'use Apache2::SubRequest; $_[0]->internal_redirect( $ENV{QUERY_STRING} );';
$site->put_script( 'registry/redirect', $LINE,                                          $REDIRECT );
$site->put_script( 'registry/dry',      "use URI::Octets::CGI $OPTIONS, dry_run => 1;", $REDIRECT );
$site->put_script( 'registry/inner',    $LINE, 'print "Content-Type: text/plain\n\n[$ENV{QUERY_STRING}]";' );
$site->put_script( 'registry/outer',    $LINE, <<'END' );
use Apache2::SubRequest;
my $r = shift;
print "Content-Type: text/plain\n\n";
$r->lookup_uri('/registry/inner?z=%93%8C%8B%9E')->run;
URI::Octets::CGI::fix_request();
$r->read( my $body, 100 );
print join '|', $body, URI::Octets::CGI::original_query(), URI::Octets::CGI::original_body();
END
$site->put( 'lib/Raw.pm', <<'END' );
package Raw; use Apache2::RequestIO (); use Apache2::RequestRec (); use URI::Octets::CGI ();
sub handler {
    my ( $r, $body ) = ( shift, '' );
    $r->subprocess_env if $r->uri =~ /filled/;
    URI::Octets::CGI::fix_request( language => 'ja' );
    my $cookie = $ENV{HTTP_COOKIE};
    while ( $r->read( my $block, 4096 ) ) { $body .= $block }
    $r->print( '[', join( '|', map { $_ // '-' } $r->args, $body, URI::Octets::CGI::original_body(), $cookie ), ']' );
    return 0;
}
1;
END
$site->put( 'lib/Pragma.pm',
    "package Pragma; use URI::Octets::CGI (); sub import { URI::Octets::CGI->import($OPTIONS) } 1;" );
$site->put_script( 'registry/pragma', 'use Pragma; use Echo; Echo::answer("CGI.pm");' );
$site->put( 'lib/Settings.pm', $LINE, '1;' );
$site->put_script( 'registry/indirect', 'use Settings; use Echo; Echo::answer("CGI.pm");' );

sub escaped { my ($octets) = @_; return $octets =~ s/([^A-Za-z0-9])/sprintf '%%%02X', ord $1/ger }

sub upload {
    my ($word) = @_;
    my @parts = ( qq{name="f"; filename="$word"\r\nContent-Type: image/png\r\n\r\n$FILE}, qq{name="q"\r\n\r\n$word} );
    return join( q{}, map { "--boundary\r\nContent-Disposition: form-data; $_\r\n" } @parts ) . "--boundary--\r\n",
      'Content-Type: multipart/form-data; boundary=boundary';
}

sub seen {
    my ( $server, @request ) = @_;
    my ( $status, $lines ) = split / /, $server->ask(@request), 2;
    return { status => $status, ( $lines // q{} ) =~ /^(\w+): (.*)/mg };
}

# For each part, a request that has the word there, and what the script has to see.
sub cases {
    my ( $script, $text, $charset ) = @_;
    my ( $sent,   $word ) = ( encode( $charset, $text ), B($text) );
    my ( $old,    $new )  = map { escaped($_) } $sent, $word;
    my $chunks = sprintf "2\r\nq=\r\n%X\r\n$old\r\n0\r\n\r\n" =~ s/%(?!X)/%%/gr, length $old;
    return (
        query   => [ ["GET $script?q=$old"],                        { q => $word, uri => "$script?q=$new" } ],
        form    => [ [ "POST $script", "q=$old" ],                  { q => $word } ],
        untyped => [ [ "POST $script", "q=$old", 'Content-Type:' ], { q => $word } ],
        chunked => [ [ "POST $script", $chunks, 'Transfer-Encoding: chunked' ], { q => $word } ],
        upload  => [ [ "POST $script", upload($sent) ], { q => $word, file => "$word " . md5_hex($FILE) } ],
        path    => [ ["GET $script/a/$old"],            { path => "/a/$word", uri => "$script/a/$new" } ],
        referer => [ [ "GET $script", undef, "Referer: http://a/$old?q=$old" ], { referer => "http://a/$new?q=$new" } ],
        cookie  => [ [ "GET $script", undef, "Cookie: a=1; name=$old" ],        { cookie => "a=1; name=$new" } ],
    );
}

# `skip` lists the cases that the script's library or the server does not take, with or without the fix.
sub fixes_every_part {
    my ( $server, $kind, $script, %how ) = @_;
    my ( %got, %expected, %workers );
    $site->new_log;
    for my $word ( $how{is_cgi} ? @WORDS[ 0, 2 ] : @WORDS ) {
        my %cases = cases( $script, @{$word} );
        delete @cases{ @{ $how{skip} // [] }, $script =~ /simple/ ? 'untyped' : () };
        for my $part ( sort keys %cases ) {
            my ( $request, $wanted ) = @{ $cases{$part} };
            my ( $seen, $name )      = ( seen( $server, @{$request} ), "$part of $word->[0]" );
            $expected{$name} = { status => 200, %{$wanted} };
            $got{$name}      = { %{$seen}{ keys %{ $expected{$name} } } };
            $workers{ $seen->{worker} // 'none' }++;
        }
    }
    is_deeply( \%got, \%expected, "$kind, $script: " . keys(%got) . ' requests' );
    is( join( q{}, grep { !/$ROUTINE/ } $site->new_log =~ /.*\n/g ), q{}, 'and the log stays quiet' );
    if ( $script !~ /explicit/ ) {
        is( seen( $server, "POST $script", 'q=' . 'a' x 5000 )->{status}, 413, 'a form over the limit is refused' );
        $workers{ seen( $server, "GET $script" )->{worker} // 'none' }++;
        like( $site->new_log, qr/The form is longer than 5000 bytes/, 'and the log says why' );
    }
    is( scalar keys %workers, 1, 'one worker has served them all' ) if !$how{is_cgi};
    return;
}

sub leaves_alone {
    my ( $server, $kind, $script ) = @_;
    my @seen = map { seen( $server, @{$_} )->{q} } ["GET $script?q=%83e%83X%83g"], [ "POST $script", 'q=%83e%83X%83g' ];
    return is( "@seen", "\x83e\x83X\x83g \x83e\x83X\x83g", "$kind: a script without the line gets what was sent" );
}

my ( $OLD, $NEW ) = qw(q=%83e%83X%83g q=%E3%83%86%E3%82%B9%E3%83%88);

sub keeps_requests_apart {
    my ( $apache, $path, $cookie ) = @_;
    for my $body ( 'a=1', 'title=hello&text=world' ) {
        my $chunks = sprintf "%X\r\n%s\r\n0\r\n\r\n", length $body, $body;
        is(
            $apache->ask( "POST $path", $chunks, 'Transfer-Encoding: chunked' ),
            "200 [-|$body|$body|-]",
            "$path: chunks"
        );
    }
    my $post    = "POST $path HTTP/1.1\r\nHost: a\r\nContent-Length: 14\r\n";
    my $answers = $apache->exchange(
        "${post}Cookie: a=1\r\n\r\n$OLD",
        "GET $path?$OLD HTTP/1.1\r\nHost: a\r\n\r\n",
        "${post}Connection: close\r\n\r\n$OLD"
    );
    return is(
        join( q{}, $answers =~ /\[.*?\]/g ),
        "[-|$NEW|$OLD|$cookie][$NEW||-|-][-|$NEW|$OLD|-]",
        "$path: pipelined requests"
    );
}

my @SCRIPTS = sort keys %READERS;
{
    my $apache = $site->apache(
        'prefork',
        'PerlSwitches -T',
        map {
            "<Location /\L$_\E>\nSetHandler modperl\nPerlOptions +GlobalRequest\nPerlResponseHandler $_\n</Location>"
        } qw(Handler Raw)
    );
    fixes_every_part( $apache, 'mod_cgi', "/cgi/$_", is_cgi => 1 ) for @SCRIPTS, 'again';
    fixes_every_part( $apache, 'mod_fcgid', "/fcgi/$_" ) for @SCRIPTS, qw(fast late explicit);
    for my $folder (qw(registry perlrun)) {
        fixes_every_part( $apache, 'mod_perl', "/$folder/$_" ) for @SCRIPTS, qw(again explicit);
        leaves_alone( $apache, $folder, "/$folder/bare" );
    }
    for my $folder (qw(cgi fcgi registry)) {
        my @seen = map { seen( $apache, "GET /cgi/hop/$_/$folder?q=%83e%83X%83g" )->{q} } 1 .. 5;
        is( "@seen", B( join q{ }, ('テスト') x 5 ), "$folder: a query from up to five redirects before" );
    }
    is( seen( $apache, 'GET /cgi/hand?%95%5C%8Cv%8EZ+%83%7C%81%5B%83%5E%83%8B+a%26b' )->{arguments},
        B('表計算 ポータル a\&b'), 'ISINDEX arguments' );

    fixes_every_part( $apache, 'the import of a module', '/registry/pragma' );
    is( seen( $apache, 'POST /handler', 'q=%83e%83X%83g' )->{q}, B('テスト'), 'a handler of mod_perl' ) for 1, 2;
    is( $apache->ask( 'POST /registry/outer?o=1', $OLD ), "200 [z=%E6%9D%B1%E4%BA%AC]$NEW|o=1|$OLD", 'a subrequest' )
      for 1, 2;
    for my $target (qw(/registry/bare /registry/pm /cgi/bare)) {
        my @seen = map { seen( $apache, "POST /registry/$_?$target", $OLD )->{q} } qw(redirect dry);
        is(
            "@seen",
            B('テスト ') . ( $target =~ /bare/ ? "\x83e\x83X\x83g" : B('テスト') ),
            "the body follows a redirect to $target"
        );
    }
    keeps_requests_apart( $apache, '/raw',        q{-} );
    keeps_requests_apart( $apache, '/raw/filled', 'a=1' );
    is(
        $apache->ask( 'POST /fcgi/handles?q=%93%8C%8B%9E', $_ ),
        '200 q=%E6%9D%B1%E4%BA%AC q=%E6%9D%B1%E4%BA%AC',
        'FCGI with handles of its own'
    ) for 'q=%93%8C%8B%9E', 'q=%E6%9D%B1%E4%BA%AC';
    for my $script (qw(/fcgi/limit /registry/limit)) {
        my @seen = map { seen( $apache, "POST $script", $_ )->{q} } ( 'q=%83e%83X%83g', 'q=' . 'a' x 13 ) x 2;
        is(
            "@seen",
            B( join q{ }, ('テスト 413 Request entity too large') x 2 ),
            "$script: POST_MAX is for what was sent"
        );
    }

    seen( $apache, 'GET /registry/indirect' );
    like( $site->new_log, qr/The line in Settings[.]pm runs only when that is loaded/, 'a line in a module is logged' );
    leaves_alone( $apache, 'after that', '/registry/bare' );
}
{
    my $switches = '-I' . $site->path('lib') . ' -MSettings';
    my $apache   = $site->apache(
        'event',
        'PerlSwitches -MSettings',
        map { qq{$_ PERL5OPT "$switches"} } qw(SetEnv FcgidInitialEnv)
    );
    fixes_every_part( $apache, 'PERL5OPT',                   '/cgi/bare', is_cgi => 1 );
    fixes_every_part( $apache, 'PERL5OPT',                   '/fcgi/bare' );
    fixes_every_part( $apache, 'PerlSwitches, with threads', $_ ) for qw(/registry/bare /perlrun/bare /registry/again);
}
{
    my $lighttpd = $site->lighttpd;
    fixes_every_part( $lighttpd, 'lighttpd', "/cgi/$_", is_cgi => 1 ) for @SCRIPTS;
    fixes_every_part( $lighttpd, 'lighttpd', "/fcgi/$_" ) for @SCRIPTS, qw(fast explicit);
}

my $folder      = $site->path('www/cgi');
my $APPLICATION = <<"END";
use Echo; use Plack::App::CGIBin; use Plack::App::WrapCGI; use Plack::Builder; use Plack::Request;
my \$plack = sub {
    my \$request = Plack::Request->new( \$_[0] );
    my \$file    = \$request->upload('f');
    my \@file    = \$file ? ( \$file->filename, do { open my \$in, '<', \$file->path; local \$/; <\$in> } ) : ();
    return [ 200, [], [ Echo::lines( \$_[0], scalar \$request->param('q'), \@file ) ] ];
};
builder {
    mount '/bin'   => Plack::App::CGIBin->new( root => '$folder', exec_cb => sub { 0 } )->to_app;
    mount '/front' => builder { enable 'URIOctets', $OPTIONS; Plack::App::CGIBin->new( root => '$folder', exec_cb => sub { 0 } )->to_app };
    mount '/wrap'  => Plack::App::WrapCGI->new( script => '$folder/pm' )->to_app;
    mount '/plack' => builder { enable 'URIOctets', $OPTIONS; \$plack };
    mount '/exec'  => builder { enable 'URIOctets', $OPTIONS; Plack::App::WrapCGI->new( script => '$folder/bare', execute => 1 )->to_app };
};
END
{
    my $starman = $site->starman($APPLICATION);
    fixes_every_part( $starman, 'Starman', '/wrap' );

    # CGIBin itself splits a path at the backslashes in Shift_JIS.
    fixes_every_part( $starman, 'Starman', "/bin/$_", skip => ['path'] ) for @SCRIPTS, qw(again explicit);
    fixes_every_part( $starman, 'Starman', '/front/bare' );
    fixes_every_part( $starman, 'Starman', '/plack', skip   => ['untyped'] );
    fixes_every_part( $starman, 'Starman', '/exec',  is_cgi => 1 );
    leaves_alone( $starman, 'CGIBin', '/bin/bare' );
}
fixes_every_part(
    $site->starman( $LINE, $APPLICATION ),
    'Starman, with the line in app.psgi',
    '/bin/bare', skip => ['path']
);

done_testing;
