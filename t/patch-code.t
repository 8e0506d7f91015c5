# The native layer goes by URI.pm's code, and not by its version number.
use strict;
use warnings;
use lib 't/lib';

use File::Path qw(make_path);
use File::Temp qw(tempdir);
use Test::More;
use TestKit qw(lines_of run_perl);

use URI::Octets;
use URI::Split ();
use URI::URL   ();
use URI::http  ();

delete $ENV{URI_OCTETS_NATIVE};
my @NATIVE = qw(URI::new URI::_generic::abs URI::_query::query_form URI::_server::host URI::http::canonical
  URI::Escape::uri_escape URI::Split::uri_split URI::URL::new URI::WithBase::AUTOLOAD);
my $list_layers = 'use URI::Octets; use URI::URL; use URI::Split; use URI::http;'
  . "print join ' ', grep { URI::Octets->layer(\$_) ne 'native' } qw(@NATIVE)";

my $unknown = run_perl( '-e', $list_layers );
plan skip_all => "this URI.pm has code that is not known: $unknown" if $unknown && ( $ENV{CI} // q{} ) ne 'true';
is( $unknown, q{}, 'the installed URI.pm is known' );

# A switch that puts edited copies of the files before the installed ones.
sub edited {
    my ( $edit, @files ) = @_;
    my $folder = tempdir( CLEANUP => 1 );
    make_path("$folder/URI");
    for my $file (@files) {
        local $_ = join "\n", lines_of( $INC{$file} ), q{};
        $edit->() or die "The edit does not fit $file\n";
        open my $copy, '>', "$folder/$file" or die "Cannot write $file: $!\n";
        print {$copy} $_;
        close $copy;
    }
    return "-Mlib=$folder";
}

my @files        = ( 'URI.pm', map { "URI/$_.pm" } qw(Escape Split URL WithBase _generic _query _server http) );
my $next_release = sub { s/^our \$VERSION.*/our \$VERSION = '99.0';\n\n# New.\nsub novelty {\n    1;\n}/m };
is( run_perl( edited( $next_release, @files ), '-e', $list_layers ),
    q{}, 'and so is a release that leaves its subs alone' );

# A file, a sub that gets a new first statement, and an expression that this must change.
my @edits = (
    [ 'URI/_server.pm',  host      => 'return "edited"', 'URI->new("http://a/")->host' ],
    [ 'URI/_generic.pm', authority => 'return "edited"', 'URI->new("http://a/")->host' ],
    [
        'URI/_generic.pm',
        _check_path => '$_[0] = "/edited"',
        'do { my $u = URI->new("http://a/"); $u->path("b"); $u }'
    ],
    [ 'URI/_query.pm',   query       => 'return "a=edited"',     'URI->new("?a=b")->query_form' ],
    [ 'URI/http.pm',     canonical   => '${ $_[0] } = "edited"', 'URI::URL->new("http://a/")' ],
    [ 'URI.pm',          _init       => '$_[1] .= "edited"',     'URI->new_abs( "b", "http://a/" )' ],
    [ 'URI/Escape.pm',   escape_char => 'return "edited"',       'URI->new("a b") . URI::Split::uri_join( "a", "/" )' ],
    [ 'URI/Escape.pm',   uri_escape  => 'return "edited"',       'URI::Escape::uri_escape_utf8("a")' ],
    [ 'URI/WithBase.pm', AUTOLOAD    => 'return "edited"',       'URI::URL->new("http://a/")->host' ],
    [ 'URI/WithBase.pm', base        => 'return "x://edited/"',  'URI::URL->new( "a", "http://b/" )->abs' ],
);
for my $edit (@edits) {
    my ( $file, $name, $statement, $expression ) = @{$edit};
    my $library = edited( sub { s/^(sub $name\s*[{])/$1\n$statement;/m }, $file );
    my $program = "use URI::URL; use URI::Split; print $expression, q{ } for 1 .. 4";
    my $stock   = run_perl( $library, '-e', $program );
    like( $stock, qr/edited/, "an edit of $name shows" );
    is( run_perl( $library, '-MURI::Octets', '-e', $program ), $stock, 'and is obeyed' );
}

my $host_edit = edited( sub { s/^(sub host\s*[{])/$1\n1;/m }, 'URI/_server.pm' );
is( run_perl( $host_edit, '-e', $list_layers ), 'URI::_server::host', 'the other subs of an edited file stay native' );

my $set_edit = edited( sub { s/^(sub _no_scheme_ok)/\$PCHAR =~ s{0-9}{};\n$1/m }, 'URI/_generic.pm' );
is( run_perl( $set_edit, '-MURI::Octets', '-e', 'for ( 1 .. 4 ) { $u = URI->new("a"); $u->path(1); print $u }' ),
    '%31' x 4, 'an edit outside the subs is obeyed' );

my $removal = edited( sub { s/^sub canonical\b/sub unused/m }, 'URI/http.pm' );
is( run_perl( $removal, '-MURI::Octets', '-e', 'print 0 + URI->new("http://a")->eq("http://a/") for 1 .. 4' ),
    '0000', 'and so is the removal of a sub' );

done_testing;
