# Plack, Catalyst and LWP, over loopback.
use strict;
use warnings;
use utf8;
use lib qw(t/lib xt/lib);

use Server;
use Test::More;
use TestKit qw(B);

use HTTP::Server::PSGI;
use LWP::UserAgent;
use Plack::Middleware::URIOctets;
use Plack::Util;
use URI::Octets;

## no critic (ProhibitMultiplePackages)
package Shop::Controller::Root {
    use parent 'Catalyst::Controller';
    __PACKAGE__->config( namespace => q{} );

    sub search : Local {
        my ( undef, $c ) = @_;
        $c->response->content_type('text/plain');
        return $c->response->body( $c->request->params->{q} );
    }

    sub upload : Local {
        my ( undef, $c ) = @_;
        $c->response->content_type('text/plain');
        return $c->response->body( join q{ }, $c->request->params->{q}, $c->request->upload('f')->filename );
    }

    sub next_page : Local {
        my ( undef, $c ) = @_;
        return $c->response->body( $c->request->uri_with( { page => 2 } )->query );
    }
}

package Shop {
    use Catalyst;
    __PACKAGE__->config(
        setup_components  => { search_extra       => [] },
        inject_components => { 'Controller::Root' => { from_component => 'Shop::Controller::Root' } }
    );
    __PACKAGE__->setup;
    __PACKAGE__->log->disable(qw(warn error));
}

sub serving {
    my ($app) = @_;
    return Server->start( sub { HTTP::Server::PSGI->new( host => '127.0.0.1', port => $_[0] )->run($app) } );
}

my $legacy = 'q=%83e%83X%83g';
my $plack  = serving( Plack::Util::load_psgi('examples/search.psgi') );
is( $plack->ask("GET /?$legacy"),     B('200 テスト'), 'Plack: GET' );
is( $plack->ask( 'POST /', $legacy ), B('200 テスト'), 'Plack: POST' );

my ( $bare, $fixed ) = map { serving($_) } Shop->psgi_app,
  Plack::Middleware::URIOctets->wrap( Shop->psgi_app, language => 'ja' );
for my $request ( ["GET /search?$legacy"], [ 'POST /search', $legacy ] ) {
    like( $bare->ask( @{$request} ), qr/\A400 /, "Catalyst refuses $request->[0]" );
    is( $fixed->ask( @{$request} ), B('200 テスト'), 'but not behind the middleware' );
}
my @upload = (
    'POST /upload',
    join( q{},
        map { "--B\r\nContent-Disposition: form-data; $_\r\n\r\n\x83e\x83X\x83g\r\n" } 'name="q"',
        qq{name="f"; filename="\x95\x5C\x8Cv\x8EZ"} )
      . "--B--\r\n",
    'Content-Type: multipart/form-data; boundary=B'
);
like( $bare->ask(@upload), qr/\A400 /, 'Catalyst refuses an upload form' );
is( $fixed->ask(@upload), B('200 テスト 表計算'), 'but not behind the middleware' );
is_deeply(
    [ sort split /[ &]/, $bare->ask('GET /next_page?q=%E5%AD%97') ],
    [qw(200 page=2 q=%E5%AD%97)],
    'uri_with keeps a value'
);

# The proxy answers every request itself.
my $proxy = Server->start(
    sub {
        my $listener = IO::Socket::INET->new( LocalAddr => "127.0.0.1:$_[0]", Listen => 5, ReuseAddr => 1 );
        while ( my $client = $listener->accept ) {
            my $request = do { local $/ = "\r\n\r\n"; <$client> }
              // next;
            my ( $target, $host ) = $request =~ /\AGET (\S+).*^Host: (\S+)/ms;
            print {$client} $host eq 'start.example'
              ? B("HTTP/1.0 302 Found\r\nLocation: http://日本語.example/字\r\n\r\n")
              : "HTTP/1.0 200 OK\r\n\r\n$target $host";
        }
    }
);
my $agent = LWP::UserAgent->new( proxy => [ http => $proxy->url ] );
is(
    $agent->get('http://start.example/')->content,
    'http://xn--wgv71a119e.example/%E5%AD%97 xn--wgv71a119e.example',
    'LWP follows a redirect to a UTF-8 host'
);

done_testing;
