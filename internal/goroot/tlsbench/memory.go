package main

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync"
)

const (
	dialers         = 50
	idleConnections = 10000
)

func compareMemory(plainProgram, ourProgram string) error {
	var plain, ours []float64
	for range 3 {
		size, err := serverMemory(plainProgram)
		if err != nil {
			return err
		}
		plain = append(plain, size)
		size, err = serverMemory(ourProgram)
		if err != nil {
			return err
		}
		ours = append(ours, size)
	}
	fmt.Printf("Resident MB with %d idle connections: go %.0f, keyrace go %.0f; the median ratio is %.2fx.\n",
		idleConnections, plain, ours, medianRatio(ours, plain))
	return nil
}

// serverMemory returns the resident MB of a server, just after the last of its connections has gone idle.
func serverMemory(program string) (float64, error) {
	server, err := start(program, "serve")
	if err != nil {
		return 0, err
	}
	defer server.stop()
	var address string
	if _, err := fmt.Fscanln(server.out, &address); err != nil {
		return 0, err
	}

	conns := make([]*tls.Conn, idleConnections)
	errs := make([]error, dialers)
	var group sync.WaitGroup
	for d := range dialers {
		group.Go(func() {
			for i := d; i < len(conns) && errs[d] == nil; i += dialers {
				conns[i], errs[d] = request(address)
			}
		})
	}
	group.Wait()
	if err := errors.Join(errs...); err != nil {
		return 0, err
	}
	pages, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", server.command.Process.Pid))
	for _, conn := range conns {
		conn.Close()
	}
	if err != nil {
		return 0, err
	}
	var total, resident float64
	_, err = fmt.Sscan(string(pages), &total, &resident)
	return resident * float64(os.Getpagesize()) / 1e6, err
}

// request opens a connection, fetches a page, and leaves the connection open.
func request(address string) (*tls.Conn, error) {
	conn, err := tls.Dial("tcp", address, &tls.Config{
		InsecureSkipVerify: true, // The server is this program's child, on loopback.
		CurvePreferences:   []tls.CurveID{tls.X25519MLKEM768},
	})
	if err != nil {
		return nil, err
	}
	if _, err := io.WriteString(conn, "GET / HTTP/1.1\r\nHost: example.test\r\n\r\n"); err != nil {
		return nil, err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return nil, err
	}
	return conn, response.Body.Close()
}
