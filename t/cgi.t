use strict;
use warnings;
use lib 't/lib';

use Test::More;
use TestKit qw(run perl_command);

my ( $legacy, $fixed ) = qw(q=%EC%E8%F0 q=%D0%BC%D0%B8%D1%80);
my $form = 'application/x-www-form-urlencoded';

my $script = <<'END';
sysread STDIN, my ($body), 1000;
print join '|', map { $_ // '-' } @ENV{qw(QUERY_STRING REQUEST_URI CONTENT_TYPE CONTENT_LENGTH)}, $body,
  URI::Octets::CGI::original_query(), URI::Octets::CGI::original_body();
END

sub seen {
    my ( $options, $body, %env ) = @_;
    local @ENV{ keys %env } = values %env;
    my ( undef, $output, $errors ) =
      run( $body, perl_command(), '-T', '-e', "use URI::Octets::CGI $options; use URI::Octets::CGI; $script" );
    return $output . $errors;
}

sub posted {
    my ( $options, $body, %env ) = @_;
    return seen( $options, $body, CONTENT_TYPE => $form, CONTENT_LENGTH => length $body, %env );
}

my $russian = 'language => "ru"';
is( seen( $russian, q{}, QUERY_STRING => $legacy, REQUEST_URI => "/%EC?$legacy" ),
    "$fixed|/%EC?$fixed|-|-||$legacy|-", 'GET' );
is( seen( q{}, q{}, QUERY_STRING => $legacy ),         "$legacy|-|-|-||$legacy|-",       'nothing is guessed unasked' );
is( posted( $russian, $legacy ),                       "-|-|$form|20|$fixed|-|$legacy",  'POST' );
is( posted( $russian, q{} ),                           "-|-|$form|0||-|",                'an empty body' );
is( posted( $russian, $legacy, CONTENT_LENGTH => 99 ), "-|-|$form|99|$legacy|-|$legacy", 'a short body stays short' );
is(
    posted( $russian, "${legacy}junk", CONTENT_LENGTH => 11 ),
    "-|-|$form|20|$fixed|-|$legacy",
    'what follows the body is not in it'
);
is(
    posted( $russian, $legacy, CONTENT_LENGTH => q{}, HTTP_TRANSFER_ENCODING => 'chunked' ),
    "-|-|$form|20|$fixed|-|$legacy",
    'a chunked body'
);
is(
    posted( $russian, $legacy, CONTENT_TYPE => 'text/plain' ),
    "-|-|text/plain|11|$legacy|-|-",
    'another type is not read'
);
is( posted( $russian, $legacy, HTTP_CONTENT_ENCODING => 'gzip' ),
    "-|-|$form|11|$legacy|-|-", 'nor is a compressed form' );
is(
    posted( q{}, $legacy, CONTENT_TYPE => "\U$form\E; charset=cp1251" ),
    "-|-|\U$form\E; charset=UTF-8|20|$fixed|-|$legacy",
    'a charset in the type'
);
is(
    posted( 'charset_param => "ie"', $legacy, QUERY_STRING => 'ie=cp1251' ),
    "ie=cp1251|-|$form|20|$fixed|ie=cp1251|$legacy",
    'or in the query'
);

is(
    posted( $russian, $legacy, CONTENT_TYPE => "$form; charset=ISO-8859-1" ),
    "-|-|$form; charset=UTF-8|20|$fixed|-|$legacy",
    q{a client's default charset yields to the language}
);
is( posted( $russian, qq{{"a":"\xEC\xE8"}} ), qq{-|-|$form|10|{"a":"\xEC\xE8"}|-|{"a":"\xEC\xE8"}}, 'JSON is no form' );
is(
    posted( "$russian; use URI::Octets::CGI except => 'q'", $legacy, QUERY_STRING => $legacy ),
    "$legacy|-|$form|11|$legacy|$legacy|$legacy",
    'a second use starts from the original'
);
is( seen( qq{(); \$ENV{QUERY_STRING} = '$legacy'; URI::Octets::CGI::fix_request($russian)}, q{} ),
    "$fixed|-|-|-||$legacy|-", 'fix_request' );

like( posted( 'max_size => 10', $legacy ), qr/\AThe form is longer than 10 bytes at -e line 1[.]/,
    'an oversized body' );
like(
    seen( 'langauge => "ru"', q{} ),
    qr/\AUnknown option "langauge" at -e line 1[.]/,
    'a mistake shows without a request'
);

done_testing;
