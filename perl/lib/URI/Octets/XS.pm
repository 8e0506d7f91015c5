package URI::Octets::XS;

# Loads the extension that holds the XSUBs of every module. Private to the distribution.

use strict;
use warnings;

use XSLoader ();

our $VERSION = '0.001000';

XSLoader::load( 'URI::Octets', $VERSION );

1;
