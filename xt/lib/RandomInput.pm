package RandomInput;

# Seeded octets for the differential tests: URIs and their parts, many of them odd.

use strict;
use warnings;
use feature qw(state);

use Exporter   qw(import);
use File::Find qw(find);
use URI        ();
use mro        ();

our @EXPORT_OK = qw(start reseed below one_of some text word path query host port authority scheme relative uri_text
  methods_of call_site);

my @TEXT = (
    qw(a B z 0 1 80 443 080 x-y example.org EXAMPLE.com www to is_ %41 %7e %e4 %C3%A9 %2F %2e %25 %5B %5d %3A %40 % %z),
    qw(: / // ? @ & = + ; . .. ../ ./ [ ] ::1 [::1] $ ! * ' ~ " < > \\ ^ ` { | }),
    '#',
    ',',
    '(',
    q{ },
    "\t",
    "\n",
    "\0",
    "\xC3\xA9",
    "\xE5\xAD\x97",
    "\xF0\x9F\x98\x80",
    "\xC2\xA0",
    "\xE3\x80\x80",
    "\xC2\x85",
    "\xE9",
    "\x95\x5C",
);
my @HOSTS = (
    ('example.org') x 4,
    qw(EXAMPLE.org a_b.example 192.0.2.1 [::1] [::A] ::1 u@v@h %41b.example a..b 0),
    q{}, "\xE6\x97\xA5\xE6\x9C\xAC.jp", 'r%C3%A9.example', 'xn--bcher-kva.example'
);
my @PORTS    = ( (q{}) x 6, qw(: :80 :443 :080 :8080 :08080 :0 :00 :99999999999999999999) );
my @SEGMENTS = ( qw(a b c . .. .. x.html a;p=1 %2e %7Euser a:b), q{} );

my ( $state, @schemes, @corpus );

sub reseed { my ($seed)  = @_; $state = $seed % 2_147_483_646 + 1; below(2) for 1 .. 3; return }
sub below  { my ($limit) = @_; $state = $state * 48_271 % 2_147_483_647; return $state % $limit }
sub one_of { my @choices = @_; return $choices[ below( scalar @choices ) ] }

sub some {
    my ( $most, $make ) = @_;
    return map { $make->() } 1 .. below( $most + 1 );
}

sub text {
    return join q{}, some( 4, sub { one_of(@TEXT) } );
}
sub word { return below(3) ? one_of( qw(a b q to), "\xC3\xA9", "\xE5\xAD\x97", 'a b' ) : text() }

sub path {
    return join '/', some( 5, sub { below(8) ? one_of(@SEGMENTS) : text() } );
}

sub query {
    return join one_of( ('&') x 3, ';', '+' ), some( 4, sub { word() . ( below(5) ? '=' . word() : q{} ) } );
}

sub host { return one_of(@HOSTS) }
sub port { return one_of(@PORTS) }

sub authority {
    return ( below(5) ? q{} : word() . one_of( '@', ':pw@' ) ) . ( below(12) ? host() : text() ) . port();
}
sub scheme { return below(3) ? one_of( qw(http https) x 3, qw(HTTP ftp file mailto javascript) ) : one_of(@schemes) }

sub relative {
    return one_of( q{}, q{}, '/' ) . path() . ( below(2) ? q{} : '?' . query() ) . ( below(4) ? q{} : '#' . text() );
}

sub uri_text {
    my $kind = below(20);
    return one_of(@corpus)                           if $kind < 3;
    return text() . text()                           if $kind < 5;
    return relative()                                if $kind < 8;
    return '//' . authority() . '/' . relative()     if $kind < 9;
    return scheme() . ':' . authority() . relative() if $kind < 11;
    my $uri = scheme() . '://' . authority() . one_of( '/', '/', q{} ) . ( below(5) ? relative() : q{} );
    return $kind < 19 ? $uri : sprintf one_of( '<%s>', '<URL:%s>', '"%s"', " %s\r\n", "<%s>\n", '<"%s ">' ), $uri;
}

sub methods_of {
    my ($class) = @_;
    state %methods;
    return $methods{$class} //= _find_methods($class);
}

sub _find_methods {
    my ($class) = @_;
    no strict 'refs';    ## no critic (ProhibitNoStrict)
    my %names;
    for my $package ( grep { /\AURI/ } @{ mro::get_linear_isa($class) } ) {
        $names{$_} = 1 for grep { /\A[a-z]/ && exists &{"${package}::$_"} } keys %{"${package}::"};
    }

    # These are functions, print, change URI.pm itself, or ask the network for this host's name.
    delete @names{
        qw(implementor import strict print_on url can blessed carp croak confess uri_unescape uri_split uri_join
          os_class decode_base64 encode_base64 file dir local_path unix_path dos_path mac_path vms_path new new_abs
          newlocal cwd)
    };
    return [ sort keys %names ];
}

# A sub that calls the method by name, as a program does. The patch speeds up only such calls.
sub call_site {
    my ($method) = @_;
    state %sites;
    my $code = qq{#line 1 "call site"\nsub { shift->$method(\@_) }};
    return $sites{$method} //= eval $code // die "$@\n";    ## no critic (ProhibitStringyEval)
}

sub _load_every_class {
    my $root = $INC{'URI.pm'} =~ s/URI[.]pm\z//r;
    my @files;
    find( { no_chdir => 1, wanted => sub { push @files, m{\A\Q$root\E(URI/[a-z0-9]+[.]pm)\z} } }, "${root}URI" );
    @files = grep {
        eval { require $_ }
    } sort @files;
    @schemes = ( 'other', 'urn:oid', 'x-long-scheme', map { m{/(\w+)} } @files );
    require URI::Split;
    require URI::IRI;
    require URI::URL;
    require URI::QueryParam;
    return;
}

# Seeds the generators, reads the file of real URLs, and loads all of URI.pm.
sub start {
    ( $state, my $corpus ) = @_;
    open my $file, '<', $corpus or die "Cannot read $corpus: $!\n";
    @corpus = map { /(.+)/ } <$file>;
    close $file;
    _load_every_class();
    return;
}

1;
