# Whole programs, with and without the patch. Only the program's own CPU time counts, and not its server's.
use strict;
use warnings;
use lib qw(benches/lib xt/lib);

use Race qw(race corpus_column commify);
use Server;

my @urls  = corpus_column('urls.txt');
my @paths = map { m{//[^/]+/([^?#"]+)} } @urls;
my @forms = corpus_column( 'decode.tsv', 3 );

# A page with 100 links: most within the site, some to others, and a few that are no pages.
sub page {
    my ($number) = @_;
    my @links;
    for my $index ( 100 * $number .. 100 * $number + 99 ) {
        my $local = ( q{}, '../', '/' )[ $index % 3 ] . $paths[ $index % @paths ] . ( $index % 7 ? q{} : '?p=2#top' );
        my $other =
          ( 'javascript:void(0)', 'mailto:info@example.org', ( $urls[ $index % @urls ] ) x 4 )[ $index / 5 % 6 ];
        push @links, $index % 5 ? $local : $other;
    }
    return join "\n", '<html><body>', ( map { qq{<p><a href="$_">A link</a>} } @links ), '</body></html>';
}

my $site = Server->start(
    sub {
        my $listener = IO::Socket::INET->new( LocalAddr => "127.0.0.1:$_[0]", Listen => 5, ReuseAddr => 1 );
        local $/ = "\r\n\r\n";
        while ( my $client = $listener->accept ) {
            my ($number) = ( <$client> // next ) =~ /(\d+)[.]html/;
            print {$client} "HTTP/1.0 200 OK\r\nContent-Type: text/html; charset=UTF-8\r\n\r\n", page($number);
        }
    }
);

my $request  = 'HTTP::Message::PSGI::req_to_psgi( HTTP::Request->new( GET => "http://shop.example/search?$_" ) )';
my @PROGRAMS = (
    {
        name   => 'WWW::Mechanize: fetch a page, and sort its 100 links',
        inputs => [ map { $site->url . "/pages/of/$_.html" } 1 .. 10 ],
        use    => ['WWW::Mechanize'],
        setup  => 'my $agent = WWW::Mechanize->new( stack_depth => 0, noproxy => 1 ); my %seen',
        run    => <<'END',
$agent->get($_);
for my $url ( map { $_->url_abs } $agent->links ) {
    next if $url->scheme ne 'http' || $url->host ne '127.0.0.1';
    $url->fragment(undef);
    $seen{ $url->canonical->as_string }++;
}
END
    },
    {
        name   => 'Plack: read a request, and link to the next page',
        inputs => [ @forms[ 0 .. 99 ] ],
        use    => [qw(Plack::Request Plack::Response HTTP::Message::PSGI HTTP::Request)],
        each   => $request,
        run    => <<'END',
my $request = Plack::Request->new( { %{$_} } );
my $next    = $request->uri;
$next->query_form( $request->parameters->flatten, page => 2 );
$r = $request->new_response( 200, [], [ join ' ', $request->base, $next ] )->finalize
END
    },
    {
        name   => 'Catalyst: the same, with `uri_with` and ten `uri_for`',
        inputs => [ @forms[ 0 .. 19 ] ],
        use    => [qw(Catalyst::Runtime HTTP::Message::PSGI HTTP::Request)],
        setup  => 'require Shop; my $app = Shop->psgi_app',
        each   => $request,
        run    => '$app->( { %{$_} } )->( sub { $_[0][0] == 200 or die "Status $_[0][0]\n" } )',
    },
);

print "| A whole program | µs | Times as fast as with URI.pm alone |\n| --- | ---: | ---: |\n";
for my $program (@PROGRAMS) {
    my @contestants = map { +{ %{$program}, use => [ $_, @{ $program->{use} } ] } } qw(URI::Octets URI);
    my ( $patched, $stock ) = race( $program->{inputs}, @contestants );
    printf "| %s | %s | %.2fx |\n", $program->{name}, commify( $patched / 1000 ), $stock / $patched if $patched;
}
