# The patch holds whichever module loads first, and the functions do not bring it in.
use strict;
use warnings;
use lib 't/lib';

use File::Path qw(make_path);
use File::Temp qw(tempdir);
use Test::More;
use TestKit qw(run_perl);

my $strings = 'use warnings; utf8::upgrade( my $text = "\xE9" ); my $octets = "\xC3\xA9";';
my @uses    = (
    [ 'URI::QueryParam', '$u = URI->new("?%C3%A9=1"); print $u->query_param($text)', '1' ],
    [
        'URI::mailto', '$u = URI->new("mailto:"); $u->headers( to => $text, to => $octets ); print $u',
        'mailto:%C3%A9,%C3%A9'
    ],
    [ 'URI::ldap', '$u = URI->new("ldap://a"); $u->attributes( $text, $octets ); print $u', 'ldap://a?%C3%A9,%C3%A9' ],
    [ 'URI::sip',  '$u = URI->new("sip:a"); $u->params_form( $text, $octets ); print $$u',  "sip:a;\xC3\xA9=\xC3\xA9" ],
    [ 'URI::data', '$u = URI->new("data:"); $u->data( $text x 9 ); print $u->data',         "\xC3\xA9" x 9 ],
    [ 'URI::file', 'print URI::file->new( "/$text", "unix" )->file("unix")',                "/\xC3\xA9" ],
    [ 'URI::URL',  '$u = url("http://a"); $u->path_components( $text, $octets ); print $u', 'http://a/%C3%A9/%C3%A9' ],
    [ 'URI::Split=uri_join', 'print uri_join( "x", undef, $text, $octets )',                "x:\xC3\xA9?\xC3\xA9" ],
);

for my $use (@uses) {
    my ( $module, $program, $expected ) = @{$use};
    $program = "$strings my \$u; $program";
    is( run_perl( "-M$module",     '-MURI::Octets', '-e', $program ), $expected, "$module first" );
    is( run_perl( '-MURI::Octets', "-M$module",     '-e', $program ), $expected, "$module last" );
}

my $mixed        = "$strings" . 'my $u = URI->new("?"); $u->query_form( $text => $octets ); print $u';
my %disturbances = (
    'absolute paths in %INC' =>
      'use File::Spec; BEGIN { $_ = File::Spec->abs2rel($_) for @INC } use URI::http; $_ = File::Spec->rel2abs($_) for values %INC; chdir "/"',
    'a file that is missing from %INC' => 'use URI::http; delete $INC{"URI/_query.pm"}',
    'do, before the patch'             => 'use URI::http; BEGIN { $SIG{__WARN__} = sub { } } do "URI/_query.pm"',
);
for my $name ( sort keys %disturbances ) {
    my $program = qq{use Cwd; my \@inc; BEGIN { \@inc = map { Cwd::abs_path(\$_) // () } \@INC } $disturbances{$name};};
    is( run_perl( '-e', "$program \@INC = \@inc; require URI::Octets; $mixed" ),
        '?%C3%A9=%C3%A9', "rule 1 after $name" );
}
for my $reload (
    'do "URI/_query.pm"',
    'do $INC{"URI/_query.pm"}',
    'delete $INC{"URI/_query.pm"}; require URI::_query',
    'do "URI.pm"'
  )
{
    my $program = "URI->new('?')->query_form( a => 1 ) for 1 .. 3; { local \$SIG{__WARN__} = sub { }; $reload } $mixed";
    is( run_perl( '-MURI::Octets', '-e', $program ), '?%C3%A9=%C3%A9', "rule 1 after $reload" );
}

is( run_perl( '-e', 'BEGIN { $URI::COERCE_OCTETS = 0 } use URI::Octets; print $URI::COERCE_OCTETS' ),
    '0', 'a switch that is set stays' );
is(
    run_perl(
        map( { "-MURI::Octets::$_" } qw(Host Query Allowlist SuffixList CGI) ),
        '-e',
        'print $INC{"URI.pm"} // $URI::COERCE_OCTETS // "untouched"'
    ),
    'untouched',
    'the functions neither load nor patch URI.pm'
);
is(
    run_perl(
        '-MURI::Octets', '-e',
        'package Text { use overload q{""} => sub { print +( caller 0 )[2]; "/" } } URI->new( bless [], "Text" )'
    ),
    '1',
    'the patch adds no frame of its own'
);

my $round_trip = 'require URI::Octets; print URI->new( URI->new("http://xn--9ca/")->as_iri )';
my $hook =
  '@dirs = @INC; unshift @INC, sub { $_[1] =~ m{\AURI(?:[.]|/[_a-z])} and open $_[2], "<", "$_/$_[1]" and return $_[2] for @dirs; return };';
is( run_perl( '-e', "$hook $round_trip" ), 'http://xn--9ca/', 'URI.pm from a hook in @INC' );
is(
    run_perl(
        '-MURI::http', '-e', '$old = \&URI::_server::as_iri; *URI::_server::as_iri = sub { &$old };' . $round_trip
    ),
    'http://xn--9ca/',
    'a method that was wrapped before'
);

my $library = tempdir( CLEANUP => 1 );
make_path("$library/URI");
open my $module, '>', "$library/URI/late.pm" or die "Cannot write: $!\n";
print {$module} 'package URI::late; use parent "URI::_server"; 1';
close $module;
my $late = "URI->new('late:') for 1 .. 4; push \@INC, '$library'; print ref URI->new('late:')";
is(
    run_perl( '-MURI::Octets', '-e', $late ),
    run_perl( '-MURI',         '-e', $late ),
    'a class in a folder that is added later'
);

my $freeze = 'print unpack "H*", Storable::nfreeze( [ map { URI->new("http://a.example/%C3%A9?$_") } 1 .. 3 ] )';
is(
    run_perl( qw(-MStorable -MURI::Octets -e), $freeze ),
    run_perl( qw(-MStorable -MURI -e),         $freeze ),
    'frozen objects are the same bytes'
);

done_testing;
