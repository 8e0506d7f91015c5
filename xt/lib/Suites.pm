package Suites;

# Runs the test suite of a Debian source package that tools/test has unpacked.

use strict;
use warnings;

use Cwd        qw(abs_path getcwd);
use Exporter   qw(import);
use File::Find qw(find);
use TAP::Parser;
use TestKit qw(run);

our @EXPORT_OK = qw(outcomes);

# Returns, for each assertion as "FILE NUMBER", whether it passed. A file's own outcome has number 0.
sub outcomes {
    my ( $package, $switches ) = @_;
    my $home = getcwd();
    local $ENV{PERL5LIB} = join ':', 'lib', ( map { abs_path($_) } qw(blib/lib blib/arch xt/lib) ), $ENV{PERL5LIB} // ();
    local $ENV{PERL5OPT} = $switches;
    chdir "build/debian/$package" or die "$package is not unpacked, as tools/test --all does: $!\n";
    my ( @files, %passed );
    find( { no_chdir => 1, wanted => sub { push @files, $_ if /[.]t\z/ } }, 't' );
    for my $file (@files) {
        my ( $status, $output ) = run( q{}, $^X, $file );
        my $parser = TAP::Parser->new( { tap => "$output\n" } );
        while ( my $result = $parser->next ) {
            $passed{ "$file " . $result->number } = $result->is_ok if $result->is_test;
        }
        $passed{"$file 0"} = $parser->is_good_plan && ( !$status || $parser->failed );
    }
    chdir $home or die "Cannot return to $home: $!\n";
    return \%passed;
}

1;
