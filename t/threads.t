use strict;
use warnings;

use Config qw(%Config);
use if $Config{useithreads}, 'threads';
use Test::More $Config{useithreads} ? () : ( skip_all => 'this Perl has no threads' );

use B ();
use URI::Octets;
use URI::Octets::Allowlist;

sub hosts {
    return join q{ }, map { URI->new("http://\xE9.example/")->host_port } 1 .. 3;
}

my ( $on, $off ) = map { join q{ }, ("$_.example:80") x 3 } '%E9', 'xn--9ca';
is( hosts(), $on, 'before any thread' );

# Perl calls the packages' CLONE methods in no set order.
my @classes;
{
    no strict 'refs';    ## no critic (ProhibitNoStrict)
    *{"Early${_}::CLONE"} = sub { push @classes, ${ B::svref_2object( URI->new('http://a/') )->SvSTASH } }
      for 1 .. 20;
}
is(
    threads->create(
        sub {
            scalar grep { $_ == 0 + \%URI::http:: } @classes;
        }
    )->join,
    20,
    q{an object made in CLONE has its own thread's class}
);

my $list    = URI::Octets::Allowlist->new('a.example');
my @threads = map {
    threads->create(
        sub {
            ($URI::COERCE_OCTETS) = @_;
            require URI::mailto;
            utf8::upgrade( my $text = "\xE9" );
            my $mailto = URI->new('mailto:');
            $mailto->headers( to => $text, to => "\xC3\xA9" );
            return join '|', ( map { hosts() } 1 .. 300 )[-1], $list->allows('a.example'), $mailto;
        },
        $_ % 2
    )
} 0 .. 3;
undef $list;

my @expected = ( "$off|1|mailto:%C3%A9,%C3%83%C2%A9", "$on|1|mailto:%C3%A9,%C3%A9" );
is( $threads[$_]->join, $expected[ $_ % 2 ], "thread $_ has its own switch, and shares the list" ) for 0 .. 3;
is( hosts(),            $on,                 'the main thread is unchanged' );

done_testing;
