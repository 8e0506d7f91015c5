# The good and the harm that the line does to real programs: gitweb, and a service that checks OAuth 1.
use strict;
use warnings;
use utf8;
use lib qw(t/lib xt/lib);

use Net::OAuth;
use Net::OAuth::ConsumerRequest;
use Site;
use Test::More;
use TestKit qw(B run);

my $site = Site->new;
my $lib  = $site->path('lib');

# The extension tells the kind of file. The UTF-8 of "é" is valid in EUC-JP too.
my @NAMES      = map { B($_) } 'é.txt', 'привет+мир.txt', 'docs/日本語.a', 'docs/café.a', '資料/予定表 (1).b', 'cafÃ©.c';
my %KIND_OF    = ( a => 'in folders', b => 'in foreign folders', c => 'named with mojibake' );
my $repository = $site->path( B('git/日本語.git') );
$site->put( "work/$_", 'text' ) for @NAMES;
my @git = ( qw(git -c user.name=A -c user.email=a@example.org -C), $site->path('work') );
for my $command ( ['init'], [qw(add .)], [ qw(commit -m), B('最初の版') ], [ qw(clone --bare .), $repository ] ) {
    my ( $status, undef, $errors ) = run( q{}, @git, @{$command} );
    die "git @{$command}: $errors\n" if $status;
}
system 'chown', '-R', 65_534, $site->path('git') if $> == 0;
$site->put(
    'gitweb.conf',
    map( { "\$$_ = '" . $site->path('git') . q{';} } qw(projectroot projects_list) ),
    q{$feature{pathinfo}{default} = [ scalar $ENV{SCRIPT_NAME} =~ /paths/ ];}
);

my %LINES = (
    none => q{},
    line => '-MURI::Octets::CGI=language,ja',
    all  => '-MURI::Octets::CGI=language,ja,repair,all'
);
my @settings =
  ( map { ( "$_ GITWEB_CONFIG " . $site->path('gitweb.conf'), "$_ PERL5LIB $lib" ) } qw(SetEnv FcgidInitialEnv) );
mkdir $site->path($_) for qw(www/cgi www/fcgi);
for my $name ( keys %LINES ) {
    symlink '/usr/share/gitweb/gitweb.cgi', $site->path("www/cgi/$name-$_")
      or die "Cannot link: $!\n"
      for qw(queries paths);
    push @settings, qq{<LocationMatch ^/cgi/$name->\nSetEnv PERL5OPT "$LINES{$name}"\n</LocationMatch>};
}
symlink '/usr/share/gitweb/gitweb.cgi', $site->path('www/fcgi/paths.fcgi') or die "Cannot link: $!\n";
push @settings, "FcgidInitialEnv PERL5OPT $LINES{all}";

# It signs the octets that it gets, as RFC 5849 says. Net::OAuth is the client.
my $VERIFIER = <<'END';
use CGI; use Digest::SHA qw(hmac_sha1_base64);
my $cgi    = CGI->new;
my $escape = sub { $_[0] =~ s/([^\w.~-])/sprintf '%%%02X', ord $1/agre };
my $header = $ENV{MOD_PERL} ? Apache2::RequestUtil->request->headers_in->{Authorization} : $ENV{HTTP_AUTHORIZATION};
my %given  = ( $cgi->Vars, map { CGI::unescape($_) } ( $header // '' ) =~ /(\w+)="(.*?)"/g );
my $sent   = delete $given{oauth_signature};
my $form   = join '&', map { "$_=" . $escape->( $given{$_} ) } sort keys %given;
my $base   = join '&', map { $escape->($_) } $ENV{REQUEST_METHOD}, "http://example.org$ENV{SCRIPT_NAME}", $form;
print $cgi->header, $sent eq hmac_sha1_base64( $base, 'secret&' ) . '=' ? 'verified' : 'forged';
END
$site->put_script( "$_/oauth",            'use URI::Octets::CGI language => "ja";', $VERIFIER ) for qw(cgi registry);
$site->put_script( 'cgi/oauth-converted', 'use URI::Octets::CGI language => "ja", convert_signed => 1;', $VERIFIER );

my $apache = $site->apache( 'prefork', @settings,
    "<Location /cgi/>\nSetEnvIf Authorization (.+) HTTP_AUTHORIZATION=\$1\n</Location>" );

# The status of each link to a folder or to a file's text, less the script's name.
sub crawl {
    my ($script) = @_;
    my ( %status_of, @links );
    for ( my $link = q{} ; defined $link ; $link = shift @links ) {    ## no critic (ProhibitCStyleForLoops)
        next if $status_of{$link};
        ( $status_of{$link}, my $page ) = split / /, $apache->ask("GET $script$link"), 2;
        push @links, map { s/&amp;/&/gr =~ s/ /%20/gr } $page =~ /href="\Q$script\E([^"]+)">(?:tree|raw)</g;
    }
    return \%status_of;
}

# The kinds of file whose links are not found.
sub broken {
    my ($statuses) = @_;
    my @links      = grep { $statuses->{$_} != 200 } keys %{$statuses};
    my %kinds      = map  { ( $KIND_OF{ (/[.](\w+)(?:;|\z)/g)[-1] // q{} } // $_ ) => 1 } @links;
    return join q{, }, sort keys %kinds;
}

my %before = map { $_ => crawl("/cgi/none-$_") } qw(queries paths);
is( broken( $before{$_} ), 'in folders, in foreign folders', "gitweb encodes some of its own $_ twice, and loses them" )
  for qw(queries paths);
my %AFTER = (
    '/cgi/line-queries' => 'in foreign folders, named with mojibake',
    '/cgi/line-paths'   => 'in folders, in foreign folders',
    '/cgi/all-queries'  => 'named with mojibake',
    '/cgi/all-paths'    => 'named with mojibake',
);
for my $script ( sort keys %AFTER ) {
    my $after = crawl($script);
    is_deeply(
        [ sort keys %{$after} ],
        [ sort keys %{ $before{ $script =~ /paths/ ? 'paths' : 'queries' } } ],
        "$script has the same links"
    );
    is( broken($after), $AFTER{$script}, "and finds all but those to files $AFTER{$script}" );
}

# Under FastCGI, gitweb exits after any error. So it gets only the links that it should find.
my @links = grep { /blob_plain/ && !/[.]c\z/ } sort keys %{ $before{paths} };
is(
    join( q{}, map { $apache->ask("GET /fcgi/paths.fcgi$_") } @links ),
    "200 text\n" x 5,
    'and so it does under FastCGI'
);

my $old_link = '?p=%93%FA%96%7B%8C%EA.git;a=blob_plain;hb=HEAD;f=%8E%91%97%BF/%97%5C%92%E8%95%5C+(1).b';
like( $apache->ask("GET /cgi/none-queries$old_link"), qr/\A404 /, 'gitweb does not find a link in Shift_JIS' );
is( $apache->ask("GET $_"), "200 text\n", 'but it does with the line' )
  for "/cgi/line-queries$old_link",
  '/fcgi/paths.fcgi/%93%FA%96%7B%8C%EA.git/blob_plain/HEAD:/%8E%91%97%BF/%97%5C%92%E8%95%5C%20(1).b';

# The requests for that value, with the signature in the query, in the form and in the header.
sub signed_requests {
    my ( $script, $octets ) = @_;

    # Net::OAuth takes only text, and would encode these octets again.
    no warnings 'redefine';    ## no critic (ProhibitNoWarnings)
    local *Net::OAuth::Message::encode = sub { ( $_[0] // q{} ) =~ s/([^\w.~-])/sprintf '%%%02X', ord $1/agre };
    my ( $get, $post ) = map {
        Net::OAuth::ConsumerRequest->new(
            consumer_key     => 'key',
            consumer_secret  => 'secret',
            request_url      => "http://example.org$script",
            request_method   => $_,
            signature_method => 'HMAC-SHA1',
            timestamp        => 1,
            nonce            => 'n',
            extra_params     => { q => $octets }
        )
    } qw(GET POST);
    $_->sign for $get, $post;
    return [ "GET $script?" . $get->to_post_body ], [ "POST $script", $post->to_post_body ],
      [
        "POST $script",
        'q=' . Net::OAuth::Message::encode($octets),
        'Authorization: ' . $post->to_authorization_header
      ];
}

sub verdicts {
    my @given = @_;
    return join q{, }, map { $apache->ask( @{$_} ) } signed_requests(@given);
}

my %VALUES = ( 'UTF-8' => B('テスト'), mojibake => B('cafÃ©'), Shift_JIS => "\x83e\x83X\x83g" );
for my $script (qw(/cgi/oauth /registry/oauth)) {
    is( verdicts( $script, $VALUES{$_} ), join( q{, }, ('200 verified') x 3 ), "OAuth 1 with $_: $script" )
      for sort keys %VALUES;
}
like( $site->new_log, qr/a fix would break its signature/, 'the log says what was not fixed' );
is(
    verdicts( '/cgi/oauth-converted', $VALUES{Shift_JIS} ),
    join( q{, }, ('200 forged') x 3 ),
    'a conversion does break it'
);

done_testing;
