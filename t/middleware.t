use strict;
use warnings;
use lib 't/lib';

use Test::More eval { require Plack::Request } ? () : ( skip_all => 'Plack is not installed' );
use TestKit qw(code);

use Plack::Middleware::URIOctets;

my ( $legacy, $fixed, $word ) = ( qw(q=%EC%E8%F0 q=%D0%BC%D0%B8%D1%80), "\xD0\xBC\xD0\xB8\xD1\x80" );

sub echo {
    my ($env) = @_;
    my $request = Plack::Request->new($env);
    return [
        200,
        [],
        [
            map { $_ // '-' } $request->param('q') // undef,
            @{$env}{qw(REQUEST_URI CONTENT_LENGTH urioctets.original_query urioctets.original_body)}
        ]
    ];
}

my $app = Plack::Middleware::URIOctets->wrap( \&echo, language => 'ru', max_size => 100 );

sub environment {
    my ( $body, %env ) = @_;
    open my $input, '<', \$body or die "Cannot open a string: $!\n";    ## no critic (RequireBriefOpen)
    my %form = ( CONTENT_TYPE => 'application/x-www-form-urlencoded', CONTENT_LENGTH => length $body );
    return { REQUEST_METHOD => 'POST', QUERY_STRING => q{}, REQUEST_URI => '/', 'psgi.input' => $input, %form, %env };
}

sub answer {
    my ($env) = @_;
    my $response = $app->($env);
    return $response->[0] == 200 ? join '|', @{ $response->[2] } : $response->[0];
}

sub chunked {
    my ($body) = @_;
    return answer( environment( $body, CONTENT_LENGTH => undef, HTTP_TRANSFER_ENCODING => 'chunked' ) );
}

is( answer( environment( q{}, QUERY_STRING => $legacy, REQUEST_URI => "/?$legacy" ) ),
    "$word|/?$fixed|0|$legacy|", 'a query, and an empty body' );
is( answer( environment($legacy) ),                                 "$word|/|20||$legacy", 'a form' );
is( answer( environment( $legacy, CONTENT_TYPE => 'text/plain' ) ), '-|/|11||-',           'another type' );
is( answer( environment( 'a' x 101 ) ),                             413,                   'an oversized body' );

my $parsed = environment($legacy);
Plack::Request->new($parsed)->parameters;
is( answer($parsed), "$word|/|20||$legacy", 'a form that was parsed already' );

my $short = environment( $legacy, CONTENT_LENGTH => 50 );
Plack::Middleware::URIOctets->wrap( sub { [ 200, [], [] ] }, language => 'ru' )->($short);
is(
    "$short->{CONTENT_LENGTH} " . readline $short->{'psgi.input'},
    "50 $legacy",
    'a short body is passed on as it came'
);

is( chunked("4;x=y\r\nq=%E\r\n007\r\nC%E8%F0\r\n0\r\nTrailer: 1\r\n\r\n"), "$word|/|20||$legacy", 'a chunked body' );
is(
    answer(
        environment(
            $legacy,
            CONTENT_LENGTH         => undef,
            HTTP_TRANSFER_ENCODING => 'chunked',
            GATEWAY_INTERFACE      => 'CGI/1.1'
        )
    ),
    "$word|/|20||$legacy",
    'one that a web server has joined'
);
is( chunked($_), 400, 'a malformed one' ) for q{}, "zz\r\n", "4\r\nq=", "1\r\nab\r\n0\r\n\r\n", 'f' x 9000;
is( chunked($_), 413, 'an oversized one' )
  for "FFFFFFFFFFFFFFFFFF\r\n", "1\r\na\r\n" x 101, "0\r\n" . "a: b\r\n" x 5000;

is( code { Plack::Middleware::URIOctets->wrap( \&echo, charset => 1 ) },
    'invalid_option', 'a mistake shows when the application is built' );

done_testing;
