// Command interop is one side of an HTTPS request on loopback, with the group X25519MLKEM768.
//
//	interop serve CERTIFICATE KEY   prints its address, and answers with the group's name
//	interop fetch CERTIFICATE ADDRESS   prints the answer
package main

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
)

func main() {
	config := &tls.Config{CurvePreferences: []tls.CurveID{tls.X25519MLKEM768}}
	run := fetch
	if os.Args[1] == "serve" {
		run = serve
	}
	if err := run(config, os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func serve(config *tls.Config, certificateFile, keyFile string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { fmt.Fprintln(w, r.TLS.CurveID) })
	server := http.Server{TLSConfig: config}
	return server.ServeTLS(listener, certificateFile, keyFile)
}

func fetch(config *tls.Config, certificateFile, address string) error {
	certificate, err := os.ReadFile(certificateFile)
	if err != nil {
		return err
	}
	config.RootCAs = x509.NewCertPool()
	config.RootCAs.AppendCertsFromPEM(certificate)
	client := http.Client{Transport: &http.Transport{TLSClientConfig: config}}
	response, err := client.Get("https://" + address)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(os.Stdout, response.Body)
	return err
}
