# An old Plack application, with one line added: plackup examples/search.psgi

use strict;
use warnings;

use Plack::Builder;
use Plack::Request;

sub search {
    my ($env) = @_;
    my $word = Plack::Request->new($env)->parameters->{q} // q{};
    return [ 200, [ 'Content-Type' => 'text/plain; charset=UTF-8', 'X-Content-Type-Options' => 'nosniff' ], [$word] ];
}

builder {
    enable 'URIOctets', language => 'ja';
    \&search;
};
