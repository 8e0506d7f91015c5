use strict;
use warnings;
use lib 't/lib';

use ExtUtils::MakeMaker ();
use ExtUtils::Manifest  qw(fullcheck maniread);
use Test::More;
use TestKit qw(lines_of);

{
    local $ExtUtils::Manifest::Quiet = 1;
    is_deeply( [ fullcheck() ], [ [], [] ], 'MANIFEST lists what ships, as `make manifest` writes it' );
}

my ($version) =
  map { /\Aversion = "(\d+)[.](\d+)[.](\d+)"/ ? sprintf '%d.%03d%03d', $1, $2, $3 : () } lines_of('Cargo.toml');
is( MM->parse_version($_), $version, "$_ has the crate's version" )
  for sort grep { m{\Aperl/lib/} } keys %{ maniread() };
ok( scalar( grep { /\A\Q$version\E\s/ } lines_of('Changes') ), 'and so has Changes' );

done_testing;
