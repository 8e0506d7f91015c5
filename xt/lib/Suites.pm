package Suites;

# Runs the test suite of a Debian source package that tools/test has unpacked.

use strict;
use warnings;

use Cwd        qw(abs_path getcwd);
use Exporter   qw(import);
use File::Find qw(find);
use TAP::Parser;
use TestKit qw(lines_of run);

our @EXPORT_OK = qw(outcomes);

# Returns, for each assertion as "FILE NUMBER", whether it passed. A file's own outcome has number 0.
sub outcomes {
    my ( $package, $switches ) = @_;
    my $home = getcwd();
    local $ENV{PERL5LIB} = join ':', 'lib', ( map { abs_path($_) } qw(blib/lib blib/arch xt/lib) ),
      $ENV{PERL5LIB} // ();
    local $ENV{PERL5OPT} = $switches;
    chdir "build/debian/$package" or die "$package is not unpacked, as tools/test --all does: $!\n";
    my ( @files, %passed );
    find( { no_chdir => 1, wanted => sub { push @files, $_ if /[.]t\z/ } }, 't' );
    for my $file (@files) {
        my ( $status, $output ) = _run_file( $file, $switches );
        my $parser = TAP::Parser->new( { tap => "$output\n" } );
        while ( my $result = $parser->next ) {
            $passed{ "$file " . $result->number } = $result->is_ok if $result->is_test;
        }
        $passed{"$file 0"} = $parser->is_good_plan && ( !$status || $parser->failed );
    }
    chdir $home or die "Cannot return to $home: $!\n";
    return \%passed;
}

sub _run_file {
    my ( $file, $switches ) = @_;
    my @lines = lines_of($file);

    # The file sets this before it loads URI.pm, which the patch has loaded by then.
    local $ENV{URI_HAS_RESERVED_SQUARE_BRACKETS} = grep { /ENV\{URI_HAS_RESERVED_SQUARE_BRACKETS\} = 1/ } @lines;

    # -T ignores the environment.
    my @tainting =
      $lines[0] =~ /\A#!.* -\w*T/ ? ( '-T', ( map { "-I$_" } split /:/, $ENV{PERL5LIB} ), $switches || () ) : ();
    return run( q{}, $^X, @tainting, $file );
}

1;
