# Whole processes: start-up, and the command. Each one's best wall time counts.
use strict;
use warnings;
use lib qw(t/lib benches/lib);

use List::Util  qw(min);
use Race        qw(corpus_column);
use TestKit     qw(write_file);
use Time::HiRes qw(time);

use URI::Octets::Host qw(host_of);

my @perl = ( $^X, qw(-Iblib/lib -Iblib/arch) );

sub milliseconds {
    my ( $input, @command ) = @_;
    my $start = time;
    my $pid   = fork // die "Cannot fork: $!\n";
    if ( !$pid ) {
              open STDIN,  '<',  "$input"    or exit 127;
        open STDOUT, '>',  '/dev/null' or exit 127;
        open STDERR, '>&', \*STDOUT    or exit 127;
        exec @command or exit 127;
    }
    waitpid $pid, 0;
    return $? >> 8 == 127 ? undef : 1000 * ( time - $start );
}

sub compare {
    my ( $name, $rounds, $input, $ours, $peer, $theirs ) = @_;
    my $file = write_file($input);
    my ( @ours, @theirs );
    for ( 1 .. $rounds ) {
        push @ours,   milliseconds( $file, @{$ours} );
        push @theirs, milliseconds( $file, @{$theirs} ) // () if $theirs;
    }
    printf "| %s | %.1f | %s |\n", $name, min(@ours), @theirs ? sprintf '%.1f for %s', min(@theirs), $peer : q{};
    return;
}

print "| A whole process | ms | Beside |\n| --- | ---: | --- |\n";
my @first_uri = ( '-e', 'URI->new("http://example.org/")' );
compare(
    'Start-up, to the first http URI',
    200,      q{}, [ @perl, '-MURI::Octets', @first_uri ],
    'URI.pm', [ @perl, '-MURI', @first_uri ]
);
{
    my $form = 'q=%83e%83X%83g';
    local @ENV{qw(REQUEST_METHOD QUERY_STRING CONTENT_TYPE CONTENT_LENGTH)} =
      ( 'POST', $form, 'application/x-www-form-urlencoded', length $form );
    my @script = ( '-MCGI', '-e', 'CGI->new' );
    compare(
        'A CGI.pm request, with `use URI::Octets::CGI`',
        100, $form,
        [ @perl, '-MURI::Octets::CGI=language,ja', @script ],
        'the script alone',
        [ @perl, @script ]
    );
}

my @command = ( @perl, 'perl/bin/uri-octets' );
my @urls    = corpus_column('urls.txt');
my @queries = corpus_column( 'decode.tsv', 3 );

sub lines {
    my @texts = @_;
    return join q{}, map { "$texts[ $_ % @texts ]\n" } 1 .. 200_000;
}
my ( $urls, $hosts ) = (
    lines(@urls),
    lines(
        map {
            eval { host_of($_) }
              // ()
        } @urls
    )
);

compare( '`uri-octets normalize`, one URL', 50, $urls[0], [ @command, 'normalize' ] );
compare(
    '`uri-octets normalize`, 200,000 URLs',
    3, $urls,
    [ @command, 'normalize' ],
    'a URI.pm loop',
    [ @perl, qw(-MURI -lne print(URI->new($_))) ]
);
compare( '`uri-octets host`, 200,000 hosts', 3, $hosts, [ @command, 'host' ], '`idn2`', ['idn2'] );
compare(
    '`uri-octets domain`, 200,000 hosts',
    3,       $hosts, [ @command, 'domain' ],
    '`psl`', [qw(psl --print-reg-domain)]
);
compare( '`uri-octets query`, 200,000 queries', 3, lines(@queries), [ @command, qw(query --language ja) ] );
compare(
    '`uri-octets fix`, 200,000 log lines',
    3,
    lines( map { qq{192.0.2.1 - - "GET /?$_ HTTP/1.1" 200} } @queries ),
    [ @command, qw(fix --language ja) ]
);
