#!/usr/bin/perl -T

# An old upload script, with one line added. upload.html is its page.

use strict;
use warnings;

use URI::Octets::CGI
  language => 'ja',
  report   => sub { warn "$_[0]{kind} in $_[0]{part}, from $_[0]{from}\n" };
use CGI ();
use Digest::MD5;

my $cgi    = CGI->new;
my $file   = $cgi->upload('file');
my $digest = $file ? Digest::MD5->new->addfile($file)->hexdigest : 'none';
print $cgi->header( -type => 'text/plain', -charset => 'UTF-8', -x_content_type_options => 'nosniff' );
print join( q{, }, map( { scalar( $cgi->param($_) ) // q{} } qw(title file) ), $digest ), "\n";
