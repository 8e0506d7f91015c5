# Large and hostile bodies, in bounded memory.
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use TestKit qw(run_perl);

# The child writes the body into a pipe, and the parent prints the new length and its peak memory in MiB.
my $HARNESS = <<'END';
use Plack::Middleware::URIOctets;
my ( $write, $type ) = @ARGV;
open( my $input, '-|' ) or do { eval $write; exit };
my %env = ( CONTENT_TYPE => $type, HTTP_TRANSFER_ENCODING => 'chunked', 'psgi.input' => $input, 'psgi.errors' => \*STDERR );
$env{GATEWAY_INTERFACE} = 'CGI/1.1' if $type =~ /multipart/;
Plack::Middleware::URIOctets->wrap( sub { }, language => 'ru', report => sub { } )->( \%env );
open my $status, '<', '/proc/self/status' or die;
print "$env{CONTENT_LENGTH} ", map { /VmHWM:\s*(\d+)/ ? $1 >> 10 : () } <$status>;
END

sub takes {
    my ( $name, $write, $type, $length, $most_mib ) = @_;
    my $result = run_perl( '-e', $HARNESS, $write, $type );
    my ( $got, $mib ) = $result =~ /\A(\d+) (\d+)\z/;
    return ok( $got && $got == $length && $mib <= $most_mib, "$name: $result MiB" );
}

my ( $form, $multipart ) = ( 'application/x-www-form-urlencoded', 'multipart/form-data; boundary=B' );
my $head = qq{--B\r\nContent-Disposition: form-data; name="\xEC\xE8\xF0"};
my $tail = qq{\r\n--B\r\nContent-Disposition: form-data; name="_charset_"\r\n\r\nkoi8-r\r\n--B--};

takes(
    'a file of 256 MiB that a late declaration moves',
    qq{print '$head; filename="a"\r\n\r\n'; print "\\r\\n--" x 2**14 for 1 .. 2**12; print '$tail'},
    $multipart, length(qq{$head; filename="a"\r\n\r\n$tail}) + 2**28 + 3 - 1, 40
);
takes(
    '2,000 large files',
    qq{print '$head; filename="a"\r\n\r\n', 'a' x 2**17, "\\r\\n" for 1 .. 2000; print '--B--'},
    $multipart, 2000 * ( length(qq{$head; filename="a"\r\n\r\n}) + 3 + 2**17 + 2 ) + 5, 40
);
takes(
    '300,000 parts',
    qq{print '$head\r\n\r\n\xEC\xE8\xF0\r\n' for 1 .. 300_000; print '--B--'},
    $multipart, 300_000 * ( length($head) + 15 ) + 5, 320
);
takes(
    '16 MiB in chunks of one byte',
    'print "1\r\na\r\n" x 2**12 for 1 .. 2**12; print "0\r\n\r\n"',
    $form, 2**24, 160
);

is( run_perl( '-e', <<'END' ), 'steady', 'requests, refused ones too, leak neither memory nor descriptors' );
use URI::Octets::CGI ();
sub usage { open my $file, '<', '/proc/self/statm' or die; return ( split q{ }, <$file> )[1], scalar( () = glob '/proc/self/fd/*' ) }
sub serve {
    for my $body ( ( 'q=%EC%E8%F0', 'q=a', 'a' x 99 ) x $_[0] ) {
        %ENV = ( REQUEST_METHOD => 'POST', CONTENT_LENGTH => length $body, CONTENT_TYPE => 'application/x-www-form-urlencoded' );
        local *STDIN;
        open STDIN, '<', \$body or die;
        eval { URI::Octets::CGI::fix_request( language => 'ru', max_size => 50, report => sub { $body } ); URI::Octets::CGI::original_body() };
    }
}
serve(500);
my @before = usage();
serve(10_000);
my @after = usage();
print $after[0] - $before[0] < 100 && $after[1] == $before[1] ? 'steady' : "@before, then @after";
END

done_testing;
