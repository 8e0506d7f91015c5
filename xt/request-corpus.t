# The good and the harm in each part of a request. `prove -bv` prints the figures of docs/legacy-applications.md.
use strict;
use warnings;
use lib 't/lib';

use Compress::Zlib ();
use Digest::MD5    qw(md5);
use Test::More;
use TestKit qw(shared_file lines_of);

use Plack::Middleware::URIOctets;
use URI::Octets::Query qw(parse_query percent_decode percent_encode);

# How each part holds some octets: the variable or the type of the body, and the text around them.
my $PART  = qq{--B\r\nContent-Disposition: form-data; name="q"};
my %PARTS = (
    'query'     => sub { QUERY_STRING => 'q=' . percent_encode(@_) },
    'form'      => sub { body => 'q=' . percent_encode(@_),  CONTENT_TYPE => 'application/x-www-form-urlencoded' },
    'text'      => sub { body => "$PART\r\n\r\n@_\r\n--B--", CONTENT_TYPE => 'multipart/form-data; boundary=B' },
    'file name' =>
      sub { body => qq{$PART; filename="@_"\r\n\r\n\r\n--B--}, CONTENT_TYPE => 'multipart/form-data; boundary=B' },
    'path'    => sub { PATH_INFO    => "/wiki/@_" },
    'referer' => sub { HTTP_REFERER => 'http://example.org/wiki/' . percent_encode(@_) },
    'cookie'  => sub { HTTP_COOKIE  => 'q=' . percent_encode(@_) },
);

my %applications;

# What the application gets in place of the first of the variables, without escapes.
sub fixed {
    my ( $language, $key, @rest ) = @_;
    my %env = ( $key, @rest, 'psgi.errors' => Plack::Util::inline_object( print => sub { } ) );
    $env{CONTENT_LENGTH} = length $env{body} if $key eq 'body';
    open $env{'psgi.input'}, '<', \( $env{body} // q{} ) or die "Cannot open a string: $!\n";
    $applications{$language} //= Plack::Middleware::URIOctets->wrap(
        sub { },
        language => $language,
        parts    => [qw(query form multipart path referer cookies)]
    );
    $applications{$language}->( \%env );
    return percent_decode( $key eq 'body' ? join q{}, readline $env{'psgi.input'} : $env{$key} );
}

# How many of the cases come out wrong. Each is a language, what is sent, and what is right.
sub wrong {
    my ( $part, @cases ) = @_;
    my $holding = $PARTS{$part};
    return
      scalar grep { fixed( $_->[0], $holding->( $_->[1] ) ) ne percent_decode( ( $holding->( $_->[2] ) )[1] ) } @cases;
}

my @words;
for my $row ( map { [ split /\t/ ] } lines_of( shared_file('corpus/decode.tsv') ) ) {
    my ( $old, $new ) = map { [ parse_query($_) ] } @{$row}[ 2, 3 ];
    my ($index) = grep { $old->[$_] ne $new->[$_] && $old->[$_] =~ /[^\0-\x7F]/ } 0 .. $#{$old};
    push @words, [ $row->[0], $old->[$index], $new->[$index] ] if defined $index;
}
my @languages = qw(ja ru zh fr);
my @tokens    = map { [ $languages[ $_ % @languages ], ( md5($_) ) x 2 ] } 1 .. 4000;
cmp_ok( scalar @words, '>', 3000, 'the words were found' );

for my $part ( sort keys %PARTS ) {
    my @counts =
      ( wrong( $part, @words ), wrong( $part, map { [ @{$_}[ 0, 2, 2 ] ] } @words ), wrong( $part, @tokens ) );
    ok(
        $counts[0] <= 25 && $counts[1] == 0 && $counts[2] <= 4,
        sprintf
          '%s: of %d words, %d not right from an old charset, and %d changed in UTF-8; of %d random tokens, %d changed',
        $part,
        scalar @words,
        @counts[ 0, 1 ],
        scalar @tokens,
        $counts[2]
    );
}

my @urls   = lines_of( shared_file('corpus/urls.txt') );
my @harmed = grep {
    fixed( 'ja', HTTP_REFERER => $_ ) ne percent_decode($_) || fixed( 'ru', REQUEST_URI => $_ ) ne percent_decode($_)
} @urls;
ok( @harmed <= 2, 'of ' . @urls . " real URLs, these change: @harmed" );

my @packed =
  map { ( [ $_->[0], Compress::Zlib::memGzip("q=$_->[1]") ], [ $_->[0], Compress::Zlib::compress("q=$_->[1]") ] ) }
  @words;
my @broken = grep {
    fixed( $_->[0], body => $_->[1], CONTENT_TYPE => 'application/x-www-form-urlencoded' ) ne percent_decode( $_->[1] )
} @packed;
is( scalar @broken, 0, 'none of ' . @packed . ' compressed bodies with the type of a form does' );

done_testing;
