# Every kind of scalar as an argument, and what the call must leave alone.
use strict;
use warnings;
use utf8;
use lib 't/lib';

use Test::More;
use TestKit qw(U B is_string);

use B        ();
use Storable qw(freeze thaw);
use Tie::Array;
use Tie::Hash;
use URI::Octets;
use URI::QueryParam;

## no critic (ProhibitMultiplePackages)
my $reads;

package Counted {
    sub TIESCALAR { my ( $class, $value ) = @_; return bless \$value, $class }
    sub FETCH { my ($self) = @_; $reads++; return ${$self} }
}

package Lazy {
    use overload q{""} => sub { $reads++; $_[0]{text}->() }, fallback => 1;
}

sub lazy { my ($text) = @_; return bless { text => $text }, 'Lazy' }

sub query_after {    ## no critic (RequireArgUnpacking)
    my $uri = URI->new('http://a.example/');
    $uri->query_form(@_);
    return $uri->query;
}

my $both = '%C3%A9=%C3%A9';
query_after( warm => 'up' ) for 1 .. 3;

tie my $tied, 'Counted', U('é');
$reads = 0;
is( query_after( $tied, B('é') ), $both, 'a tied scalar' );
is( $reads,                       1,     'is fetched once' );

$reads = 0;
is( query_after( [ B('é') => [ lazy( sub { U('é') } ) ] ] ), $both, 'an overloaded object, two arrays deep' );
is( $reads,                                                  1,     'is stringified once' );

tie my @array, 'Tie::StdArray';
@array = ( U('é'), B('é') );
is( query_after( \@array ), $both, 'a tied array' );
tie my %hash, 'Tie::StdHash';
%hash = @array;
is( query_after( \%hash ), $both, 'a tied hash' );

is( query_after( { U('é') => 1, B('é') => 2 } ), '%C3%A9=2&%C3%A9=1', 'keys with the same octets do not merge' );
is( query_after( { U('字') => 1, "\xF0" => 2 } ), '%E5%AD%97=1&%F0=2', 'keys are in the order of their octets' );

my $moved = 'short';
is( query_after( $moved => lazy( sub { $moved = 'x' x 100_000; 'v' } ) ),
    'short=v', 'a later argument cannot move an earlier one' );

U('é') =~ /(.)/ or die "no match\n";
is( query_after( $1, B('é') ), $both, 'a capture variable' );

my $original = U( 'é' x 2000 );
my $shared   = $original;
Internals::SvREADONLY( $shared, 1 );
my @pairs = ( $original, [ B('é') ] );
query_after( $shared, 1 );
query_after( \@pairs );
is_string( $_, U( 'é' x 2000 ), 'read-only and copy-on-write strings are unchanged' ) for $original, $shared, $pairs[0];

my $number = 80;
URI->new('http://a.example/')->port($number) for 1 .. 3;
ok( !( B::svref_2object( \$number )->FLAGS & B::SVp_POK ), 'a number stays a number' );

my @cycle = ( U('é') );
push @cycle, \@cycle;
like( query_after( \@cycle ), qr/\A$both&%C3%A9=ARRAY/, 'an array that holds itself' );
@cycle = ();

{
    local $URI::DEFAULT_QUERY_FORM_DELIMITER = U(';');
    is( query_after( a => B('é'), b => lazy( sub { 2 } ) ), 'a=%C3%A9;b=2', 'a flagged default delimiter' );
    ok( utf8::is_utf8($URI::DEFAULT_QUERY_FORM_DELIMITER), 'is left as it was' );
}

{
    # The first time, URI.pm itself tries to load an optional module.
    URI->new('http://a/')->authority('::1');
    my $handled = 0;
    local $SIG{__DIE__} = sub { $handled++ };
    local ( $@, $_ ) = qw(error topic);
    my $uri = URI->new( U('http://é..example/a;b') );
    $uri->host($_) for 'a b..example', "\xE9", '::1';
    $uri->authority('::1');
    my @results = ( $uri->path_segments, $uri->as_iri, $uri->ihost );
    is( "$@ $_ $handled", 'error topic 0', '$@, $_ and $SIG{__DIE__} are left alone' );
}

my $old = thaw( freeze( bless \( my $text = U('http://a.example/?a=%C3%A9') ), 'URI::http' ) );
$old->query_param_append( b => 1 );
is_string( "$old", 'http://a.example/?a=%C3%A9&b=1', 'an object that holds a flagged string' );

my $uri   = URI->new('http://a.example/p');
my @paths = map { $uri->path("/$_") } 1 .. 3;
is( "@paths", '/p /1 /2', 'results from one call site are distinct' );

ok( eval { $_ = 1 for scalar $uri->query_param('missing'); 1 }, 'an undefined result can be changed' );

my $constant = URI->new('http://a.example/');
Internals::SvREADONLY( ${$constant}, 1 );
ok( !eval { $constant->path('/x'); 1 } && $constant eq 'http://a.example/', 'a read-only object is not changed' );

SKIP: {
    skip 'before 5.26, Perl cannot find the block around a call', 1 if $] < 5.026;
    my $line = __LINE__ + 3;
    eval {
        if ($uri) {
            $uri->scheme( U('é') );
        }
    };
    is( $@, B("Bad scheme 'é' at ${\ __FILE__ } line $line.\n"), q{errors name the caller's line} );
}

done_testing;
