use strict;
use warnings;
use lib 't/lib';

use ExtUtils::MakeMaker ();
use ExtUtils::Manifest  qw(maniread maniskip);
use Test::More;
use TestKit qw(lines_of run);

# `make manifest` would walk every build folder, so git says which files there are.
SKIP: {
    my ( $status, $tracked ) = run( q{}, qw(git ls-files) );
    skip 'this is not a git checkout', 1 if $status || !length $tracked;
    my $is_skipped = maniskip();
    my @shipped    = grep { !$is_skipped->($_) } split /\n/, $tracked;
    if ( $ENV{UPDATE_MANIFEST} ) {
        open my $manifest, '>', 'MANIFEST' or die "Cannot write MANIFEST: $!\n";
        print {$manifest} map { "$_\n" } @shipped;
        close $manifest or die "Cannot write MANIFEST: $!\n";
    }
    is_deeply( [ lines_of('MANIFEST') ], \@shipped, 'MANIFEST lists what ships' );
}

my ($version) =
  map { /\Aversion = "(\d+)[.](\d+)[.](\d+)"/ ? sprintf '%d.%03d%03d', $1, $2, $3 : () } lines_of('Cargo.toml');
is( MM->parse_version($_), $version, "$_ has the crate's version" )
  for sort grep { m{\Aperl/lib/} } keys %{ maniread() };
ok( scalar( grep { /\A\Q$version\E\s/ } lines_of('Changes') ), 'and so has Changes' );

done_testing;
