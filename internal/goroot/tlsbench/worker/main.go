//go:build linux

// Command worker is the program that tlsbench builds twice, with go and with keyrace go.
//
//	worker handshakes   reads "GROUP CERTIFICATE COUNT" lines, and answers each with the
//	                    CPU time of that many handshakes in ns: "SERVER CLIENT"
//	worker serve        prints the address of an HTTPS server, and serves until its input ends
package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"runtime"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: worker handshakes|serve")
	}
	run := answer
	if os.Args[1] == "serve" {
		run = serve
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

var groups = map[string]tls.CurveID{"X25519": tls.X25519, "X25519MLKEM768": tls.X25519MLKEM768}

func answer() error {
	runtime.GOMAXPROCS(1) // An idle core would do the collector's work less thriftily.
	certificates := map[string]configs{}
	for {
		var group, kind string
		var count int
		_, err := fmt.Scanln(&group, &kind, &count)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if _, made := certificates[kind]; !made {
			certificates[kind], err = newConfigs(kind)
			if err != nil {
				return err
			}
		}
		server, client, err := timeHandshakes(certificates[kind], groups[group], count)
		if err != nil {
			return err
		}
		fmt.Println(server.Nanoseconds(), client.Nanoseconds())
	}
}

func serve() error {
	c, err := newConfigs("ECDSA")
	if err != nil {
		return err
	}
	listener, err := tls.Listen("tcp", "127.0.0.1:0", c.server)
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	go func() { log.Fatal(http.Serve(listener, http.NotFoundHandler())) }()
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}
