package SwitchOff;

# The patch, loaded with its switch off.

use strict;
use warnings;

use URI::Octets;

$URI::COERCE_OCTETS = 0;

1;
