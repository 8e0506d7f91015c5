use strict;
use warnings;

use Test::More eval { require Type::Library } ? () : ( skip_all => 'Type::Tiny is not installed' );

use URI::Octets::Types qw(Hostname);

is( Hostname->assert_coerce(" B\xC3\xBCcher.de"), 'xn--bcher-kva.de', 'the coercion gives A-labels' );
ok( Hostname->check('example.com'), 'which pass' );
ok( !Hostname->check($_), 'other values do not' ) for 'Example.com', 'localhost', q{}, undef, [];
is( Hostname->coerce('a_b.com'),   'a_b.com',                                'a bad name is left' );
is( Hostname->validate('a_b.com'), 'The label "a_b" contains an underscore', 'and the message says why' );

done_testing;
