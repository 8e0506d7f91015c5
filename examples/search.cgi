#!/usr/bin/perl -T

# An old CGI.pm script, with one line added. search.html is its page.

use strict;
use warnings;

use URI::Octets::CGI language => [qw(ja ru)], character_references => 1;
use CGI ();

my $cgi = CGI->new;
print $cgi->header( -type => 'text/plain', -charset => 'UTF-8', -x_content_type_options => 'nosniff' );
print 'You searched for: ', scalar( $cgi->param('q') ) // q{}, "\n";
