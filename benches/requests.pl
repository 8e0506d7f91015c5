# What the line and the middleware add to a request of a persistent process, and how fast an upload moves.
use strict;
use warnings;
use lib qw(benches/lib t/lib xt/lib);

use File::Temp  ();
use List::Util  qw(min);
use POSIX       ();
use Race        qw(race commify);
use Site        ();
use Time::HiRes qw(clock_gettime CLOCK_PROCESS_CPUTIME_ID);

use Plack::Middleware::URIOctets;
use URI::Octets::CGI ();

# The variables that Apache sets for a request from Chromium.
sub environment {
    my ( $query, $body ) = @_;
    my %body =
      defined $body ? ( CONTENT_TYPE => 'application/x-www-form-urlencoded', CONTENT_LENGTH => length $body ) : ();
    my @headers = qw(ACCEPT ACCEPT_ENCODING ACCEPT_LANGUAGE CONNECTION COOKIE HOST SEC_CH_UA SEC_CH_UA_MOBILE
      SEC_CH_UA_PLATFORM SEC_FETCH_DEST SEC_FETCH_MODE SEC_FETCH_SITE UPGRADE_INSECURE_REQUESTS USER_AGENT);
    my @others = qw(CONTEXT_DOCUMENT_ROOT CONTEXT_PREFIX DOCUMENT_ROOT GATEWAY_INTERFACE PATH REMOTE_ADDR REMOTE_PORT
      REQUEST_SCHEME SCRIPT_FILENAME SERVER_ADDR SERVER_ADMIN SERVER_NAME SERVER_PORT SERVER_PROTOCOL SERVER_SOFTWARE);
    return {
        ( map { $_ => 'x' x 40 } @others, map { "HTTP_$_" } @headers ), %body,
        REQUEST_METHOD => %body ? 'POST' : 'GET',
        SCRIPT_NAME    => '/shop.cgi',
        PATH_INFO      => '/books/search',
        QUERY_STRING   => $query,
        REQUEST_URI    => "/shop.cgi/books/search?$query",
        HTTP_REFERER   => "https://www.example.jp/shop.cgi/books/search?$query",
        body           => $body // q{},
    };
}

my $rest = 'page=2&sort=price&category=books';
my %WORD = (
    ASCII     => 'tokyo',
    'UTF-8'   => '%E6%9D%B1%E4%BA%AC%E3%81%AE%E5%9C%B0%E5%9B%B3',
    Shift_JIS => '%93%8C%8B%9E%82%CC%92n%90%7D'
);
my @REQUESTS = (
    map( { [ "GET, $_"  => environment("q=$WORD{$_}&$rest") ] } qw(ASCII UTF-8 Shift_JIS) ),
    map( { [ "POST, $_" => environment( q{}, "q=$WORD{$_}&$rest" ) ] } qw(UTF-8 Shift_JIS) ),
);

# The server's work is the same with and without the fix: it fills the environment and opens the input.
# So is the script's, which reads the form.
# A stand-in for FCGI.pm does that, since the real one's socket would drown the difference.
my $FASTCGI = <<'END';
$INC{'FCGI.pm'} = 1;
my ( %env, $next );
sub FCGI::Accept : prototype($) { %env = %$next; tie *STDIN, 'Stream', $env{body}; 0 }
sub FCGI::IsFastCGI      { 1 }
sub FCGI::GetEnvironment { \%env }
sub FCGI::GetHandles     { \*STDIN }
sub Stream::TIEHANDLE    { bless \( my $body = $_[1] ), $_[0] }
sub Stream::READ         { length( $_[1] = substr ${ $_[0] }, 0, $_[2], q{} ) }
my $request = bless [], 'FCGI'
END
my %FASTCGI = ( run => '$next = $_; $request->Accept; read STDIN, $r, $env{CONTENT_LENGTH} if $env{CONTENT_LENGTH}' );
my %PSGI    = ( run =>
      q{my %env = ( %$_, 'psgix.input.buffered' => 1 ); open $env{'psgi.input'}, '<', \$env{body}; $app->( \%env )} );
my $APP    = 'my $app = sub { }';
my $HOSTED = q{local *ENV = { %$_ }; local *STDIN; open STDIN, '<', \$ENV{body}};

print
  "| Added to a request, in ns | The line, under FastCGI | `fix_request` | The middleware |\n| --- | ---: | ---: | ---: |\n";
for my $request (@REQUESTS) {
    my ( $name, $env ) = @{$request};
    my @times = race(
        [ ($env) x 20 ],
        { %FASTCGI, setup => "$FASTCGI; URI::Octets::CGI->import( language => 'ja' )" },
        { %FASTCGI, setup => $FASTCGI },
        { run => "$HOSTED; URI::Octets::CGI::fix_request( language => 'ja' )" },
        { run => $HOSTED },
        { %PSGI, setup => "$APP; \$app = Plack::Middleware::URIOctets->wrap( \$app, language => 'ja' )" },
        { %PSGI, setup => $APP },
    );
    print "| $name | ", join( ' | ', map { commify( $times[$_] - $times[ $_ + 1 ] ) } 0, 2, 4 ), " |\n";
}

# Within a real server the caches are cold. The script times its own line, and its reading of the form.
sub in_apache {
    my $site  = Site->new;
    my %LINES = ( with => 'use URI::Octets::CGI language => "ja";', without => q{} );
    $site->put_script(
        "registry/$_", 'use Time::HiRes "time"; my $start = time;',
        $LINES{$_},
        'read STDIN, my ($form), $ENV{CONTENT_LENGTH} // 0; my $end = time;',
        'print "Content-Type: text/plain\n\n", $end - $start;'
    ) for keys %LINES;
    my ( $apache, $query ) = ( $site->apache('prefork'), "q=$WORD{'UTF-8'}&$rest" );
    my $median = sub {
        my @request = @_;
        return ( sort { $a <=> $b } map { 1e6 * ( split q{ }, $apache->ask(@request) )[1] } 0 .. 1000 )[500];
    };
    printf "\nUnder ModPerl::Registry, the line adds %.0f microseconds to a clean GET, and %.0f to a clean POST.\n",
      $median->("GET /registry/with?$query") - $median->("GET /registry/without?$query"),
      $median->( 'POST /registry/with', $query ) - $median->( 'POST /registry/without', $query );
    return;
}
in_apache() if -e '/usr/lib/apache2/modules/mod_perl.so';

# The CPU time of a process that gets the body on a pipe, at best, and its peak memory in MiB.
sub consume {
    my ( $write, $read ) = @_;
    my @runs;
    for ( 1 .. 5 ) {
        my $pid = open( my $result, q{-|} ) // die "Cannot fork: $!\n";
        measure( $write, $read ) if !$pid;
        push @runs, [ split q{ }, readline($result) // die "A contestant died\n" ];
        close $result;
    }
    return min( map { $_->[0] } @runs ), $runs[0][1];
}

sub measure {
    my ( $write, $read ) = @_;
    close STDIN;
    my $pid = open( STDIN, q{-|} ) // die "Cannot fork: $!\n";    ## no critic (RequireCheckedOpen)
    if ($pid) {
        my ( $start, $memory ) = ( clock_gettime(CLOCK_PROCESS_CPUTIME_ID), peak_memory() );
        $read->();
        print clock_gettime(CLOCK_PROCESS_CPUTIME_ID) - $start, q{ }, peak_memory() - $memory;
    }
    else {
        $write->();
    }

    # A server closes its end at once. Left to the exit, that takes long enough to start a relay.
    close STDOUT;
    return POSIX::_exit(0);
}

sub peak_memory {
    open my $status, '<', '/proc/self/status' or return 0;
    my ($kib) = map { /\AVmHWM:\s*(\d+)/ } readline $status;
    close $status;
    return $kib / 1024;
}

my ( $MIB, $mebibyte ) = ( 512, join q{}, map { chr rand 256 } 1 .. 2**20 );
my $word = "\x93\x8C\x8B\x9E\x82\xCC\x92n\x90\x7D";
my $head = qq{--tokyo-boundary\r\nContent-Disposition: form-data; name="f"; filename="$word"\r\n\r\n};
my $tail = qq{\r\n--tokyo-boundary\r\nContent-Disposition: form-data; name="q"\r\n\r\n$word\r\n--tokyo-boundary--\r\n};
my $send = sub { print $head; print $mebibyte for 1 .. $MIB; print $tail };

my %CONSUMERS = (
    copy => sub { my $file = File::Temp->new; syswrite $file, $_ while sysread STDIN, $_, 65_536 },
    fix  => sub {
        local $ENV{CONTENT_TYPE}   = 'multipart/form-data; boundary=tokyo-boundary';
        local $ENV{CONTENT_LENGTH} = my $length = length( $head . $tail ) + $MIB * 2**20;
        URI::Octets::CGI::fix_request( language => 'ja' );
        -s STDIN == $length + 10 or die "The upload was not fixed\n";
    },
);
my ($copy) = consume( $send, $CONSUMERS{copy} );
print
  "\n| An upload of $MIB MiB on a pipe | MiB/s | Speed beside a copy to a file | More memory, in MiB |\n| --- | ---: | ---: | ---: |\n";
for my $row ( [ 'Fixed', $CONSUMERS{fix} ],
    [ 'Fixed, and read by the script', sub { $CONSUMERS{fix}->(); 1 while sysread STDIN, $_, 65_536 } ] )
{
    my ( $seconds, $memory ) = consume( $send, $row->[1] );
    printf "| %s | %s | %.2f | %.1f |\n", $row->[0], commify( $MIB / $seconds ), $copy / $seconds, $memory;
}

my ($seconds) = consume(
    sub { print "1\r\na\r\n" x 2**16 for 1 .. 2**8; print "0\r\n\r\n" },
    sub {
        my %env = (
            CONTENT_TYPE           => 'application/x-www-form-urlencoded',
            HTTP_TRANSFER_ENCODING => 'chunked',
            'psgi.input'           => \*STDIN
        );
        Plack::Middleware::URIOctets->wrap( sub { [200] } )->( \%env );
        $env{CONTENT_LENGTH} == 2**24 or die "The chunks were not joined\n";
    }
);
printf "\nThe middleware joins 16 MiB in chunks of one byte in %.1f s.\n", $seconds;
