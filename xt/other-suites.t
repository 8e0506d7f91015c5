# The tests of URI.pm's users pass under the patch as they do without it.
use strict;
use warnings;
use lib qw(t/lib xt/lib);

use Suites qw(outcomes);
use Test::More;

for my $package (qw(libhttp-message-perl libhtml-form-perl libplack-perl liburi-db-perl)) {
    my ( $without, $with ) = map { outcomes( $package, $_ ) } q{}, '-MURI::Octets';
    my @passing = grep { $without->{$_} } sort keys %{$without};
    my $count   = grep { !/ 0\z/ } @passing;
    cmp_ok( $count, '>', 100, "$package passes $count assertions unpatched" );
    is_deeply( [ grep { !$with->{$_} } @passing ], [], 'and loses none' );
}

done_testing;
