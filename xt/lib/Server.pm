package Server;

# A server on loopback that lasts as long as its object.

use strict;
use warnings;

use IO::Socket::INET ();
use POSIX            ();
use Time::HiRes      qw(sleep);

# A test that is interrupted still stops its servers.
use sigtrap qw(die normal-signals);

# `$serve` gets a free port, and runs in a child process.
sub start {
    my ( $class, $serve ) = @_;
    my $port = IO::Socket::INET->new( LocalAddr => '127.0.0.1', Listen => 1 )->sockport;
    my $pid  = fork // die "Cannot fork: $!\n";
    if ( !$pid ) {

        # Apache signals its whole process group, and lighttpd can leave its FastCGI workers behind.
        setpgrp;
        local $SIG{TERM} = 'DEFAULT';
        eval { $serve->($port); 1 } or print {*STDERR} $@;
        POSIX::_exit(1);
    }
    my $self = bless { port => $port, pid => $pid }, $class;
    for ( 1 .. 600 ) {
        return $self if $self->_connect;
        last if waitpid $pid, POSIX::WNOHANG();
        sleep 0.1;
    }
    die "The server did not start\n";
}

sub _connect { my ($self) = @_; return IO::Socket::INET->new("127.0.0.1:$self->{port}") }

sub url { my ($self) = @_; return "http://127.0.0.1:$self->{port}" }

# Sends the octets at once. Returns all that comes until the server closes the connection.
sub exchange {
    my ( $self, @octets ) = @_;
    local $SIG{PIPE} = 'IGNORE';
    local $SIG{ALRM} = sub { die 'No answer came to ' . ( $octets[0] =~ s/\r.*//sr ) . "\n" };
    my $socket = $self->_connect or die "Cannot connect: $!\n";
    alarm 120;
    print {$socket} join q{}, @octets;
    my $response = do { local $/ = undef; <$socket> };
    alarm 0;
    return $response;
}

# Sends a request as it is written. Returns the status and the body, with a space between them.
# A body is a form unless the headers say otherwise. A header without a value is left out.
sub ask {
    my ( $self, $line, $body, @headers ) = @_;
    if ( defined $body ) {
        push @headers, 'Content-Length: ' . length $body                 if !grep { /\ATransfer-Encoding:/ } @headers;
        push @headers, 'Content-Type: application/x-www-form-urlencoded' if !grep { /\AContent-Type:/ } @headers;
    }
    @headers = ( "Host: 127.0.0.1:$self->{port}", 'Connection: close', grep { !/:\z/ } @headers );
    my $response = $self->exchange( join "\r\n", "$line HTTP/1.1", @headers, q{}, $body // q{} );
    my ( $status, $head, $content ) = ( $response // q{} ) =~ /\A\S+ (\d+)(.*?)\r\n\r\n(.*)/s or return q{};
    return "$status " . ( $head =~ /^Transfer-Encoding: chunked/mi ? _joined($content) : $content );
}

sub _joined {
    my ($chunks) = @_;
    my $joined = q{};
    while ( $chunks =~ s/\A(?:\r\n)?([[:xdigit:]]+)\r\n// ) {
        $joined .= substr $chunks, 0, hex $1, q{};
    }
    return $joined;
}

sub DESTROY {
    my ($self) = @_;
    local $? = 0;
    kill TERM => $self->{pid};
    waitpid $self->{pid}, 0;
    kill KILL => -$self->{pid};
    return;
}

1;
