use strict;
use warnings;
use lib 't/lib';

use Test::More eval { require Plack::Request } ? () : ( skip_all => 'Plack is not installed' );
use TestKit qw(code);

use Errno       qw(EAGAIN EINTR EIO);
use Plack::Util ();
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

open my $errors, '>>', \my $log or die "Cannot open a string: $!\n";    ## no critic (RequireBriefOpen)

sub environment {
    my ( $body, %env ) = @_;
    open my $input, '<', \$body or die "Cannot open a string: $!\n";    ## no critic (RequireBriefOpen)
    my %form    = ( CONTENT_TYPE => 'application/x-www-form-urlencoded', CONTENT_LENGTH => length $body );
    my %streams = ( 'psgi.input' => $input, 'psgi.errors' => $errors );
    return { REQUEST_METHOD => 'POST', QUERY_STRING => q{}, REQUEST_URI => '/', %streams, %form, %env };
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

like( $log, qr/^URI::Octets: The form is longer than 100 bytes$/m, 'a refusal is logged' );

for my $body ( $legacy, "b\r\n$legacy\r\n0\r\n\r\n" ) {
    is( answer( environment( $body, CONTENT_LENGTH => 0, HTTP_TRANSFER_ENCODING => 'chunked' ) ),
        "$word|/|20||$legacy", 'a chunked body with a length of 0' );
}

my $pipelined =
  environment( "b\r\n$legacy\r\n0\r\n\r\nGET /", CONTENT_LENGTH => undef, HTTP_TRANSFER_ENCODING => 'chunked' );
my $socket = $pipelined->{'psgi.input'};
answer($pipelined);
is( readline($socket), 'GET /', 'the next request on the connection is not read' );

# An input that fails with each of the errors, and then gives a byte at a time.
sub failing {
    my @errors = @_;
    my $unread = $legacy;
    my $read   = sub { ( $! = shift @errors // 0 ) ? undef : length( $_[0] = substr $unread, 0, 1, q{} ) };    ## no critic (RequireLocalizedPunctuationVars)
    return answer( environment( $legacy, 'psgi.input' => Plack::Util::inline_object( read => $read ) ) );
}
is( failing( EINTR, 0, EAGAIN, EINTR ), "$word|/|20||$legacy", 'a read that is interrupted is tried again' );
is( failing( 0, EIO ), 400, 'one that fails is not' );

# The environment that the application gets.
sub passed {
    my ( $env, @options ) = @_;
    Plack::Middleware::URIOctets->wrap( sub { [ 200, [], [] ] }, language => 'ru', @options )->($env);
    return $env;
}

my $content = "\xEC\xE8\xF0" x 100_000;
my $upload  = qq{--B\r\nContent-Disposition: form-data; name="f"; filename="\xEC\xE8\xF0"\r\n\r\n$content\r\n--B--\r\n};
my $earlier = environment( $upload, CONTENT_TYPE => 'multipart/form-data; boundary=B', PATH_INFO => "/\xEC\xE8\xF0" );
Plack::Request->new($earlier)->uploads;
my $file = Plack::Request->new( passed( $earlier, max_size => 100 ) )->upload('f');
is( $file->filename . q{ } . $file->size, "$word 300000", 'an upload that was parsed already' );
ok( join( q{}, readline $earlier->{'urioctets.original_input'}->() ) eq $upload, 'its original' );
is_deeply(
    $earlier->{'urioctets.original_env'},
    { PATH_INFO => "/\xEC\xE8\xF0", CONTENT_LENGTH => length $upload },
    'and the original variables'
);

my $clean = environment( $fixed, 'psgix.input.buffered' => 1 );
my $input = $clean->{'psgi.input'};
ok( passed($clean)->{'psgi.input'} == $input && readline($input) eq $fixed, 'a clean form keeps its input' );
is_deeply( passed( {} ), {}, 'no undefined key is added' );

my @changes;
my $dry = passed( environment($legacy), dry_run => 1, report => sub { push @changes, @_ } );
is( readline $dry->{'psgi.input'}, $legacy, 'a dry run changes nothing' );
is_deeply( \@changes, [ { part => 'form', name => 'q', from => 'windows-1251', kind => 'converted' } ], 'but reports' );

done_testing;
