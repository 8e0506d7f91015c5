package Server;

# A server on loopback that lasts as long as its object.

use strict;
use warnings;

use IO::Socket::INET ();
use POSIX            ();
use Time::HiRes      qw(sleep);

# `$serve` gets a free port, and runs in a child process.
sub start {
    my ( $class, $serve ) = @_;
    my $port = IO::Socket::INET->new( LocalAddr => '127.0.0.1', Listen => 1 )->sockport;
    my $pid  = fork // die "Cannot fork: $!\n";
    if ( !$pid ) {
        eval { $serve->($port); 1 } or print {*STDERR} $@;
        POSIX::_exit(1);
    }
    my $self = bless { port => $port, pid => $pid }, $class;
    for ( 1 .. 300 ) {
        return $self if $self->_connect;
        sleep 0.1;
    }
    die "The server did not start\n";
}

sub _connect { my ($self) = @_; return IO::Socket::INET->new("127.0.0.1:$self->{port}") }

sub url { my ($self) = @_; return "http://127.0.0.1:$self->{port}" }

# Sends a request as it is written. Returns the status and the body, with a space between them.
sub ask {
    my ( $self, $line, $body, @headers ) = @_;
    local $SIG{PIPE} = 'IGNORE';
    my $socket = $self->_connect or die "Cannot connect: $!\n";
    if ( defined $body ) {
        @headers = 'Content-Length: ' . length $body if !@headers;
        push @headers, 'Content-Type: application/x-www-form-urlencoded';
    }
    print {$socket}
      join( "\r\n", "$line HTTP/1.1", 'Host: 127.0.0.1', 'Connection: close', @headers, q{}, $body // q{} );
    my $response = do { local $/ = undef; <$socket> };
    return ( $response // q{} ) =~ s/\A\S+ (\d+).*?\r\n\r\n/$1 /sr;
}

sub DESTROY {
    my ($self) = @_;
    local $? = 0;
    kill TERM => $self->{pid};
    waitpid $self->{pid}, 0;
    return;
}

1;
