// Serves HTTP, and HTTP/2 over TLS, on loopback, and sends each a bounded load from many goroutines.
package main

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const clients, requestsEach = 16, 50

func shout(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	fmt.Fprintf(w, "%s %s", r.Proto, strings.ToUpper(string(body)))
}

func ask(client *http.Client, url, text string) string {
	response, err := client.Post(url, "text/plain", strings.NewReader(text))
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		log.Fatal(err)
	}
	return string(answer)
}

func load(server *httptest.Server, protocol string) {
	defer server.Close()
	client := server.Client()
	client.Timeout = time.Minute
	var right atomic.Int64
	var group sync.WaitGroup
	for id := range clients {
		group.Go(func() {
			for round := range requestsEach {
				text := strings.Repeat(fmt.Sprint("request ", id, round), round*10)
				if ask(client, server.URL, text) == protocol+" "+strings.ToUpper(text) {
					right.Add(1)
				}
			}
		})
	}
	group.Wait()
	fmt.Println(protocol, right.Load())
}

func main() {
	load(httptest.NewServer(http.HandlerFunc(shout)), "HTTP/1.1")
	secure := httptest.NewUnstartedServer(http.HandlerFunc(shout))
	secure.EnableHTTP2 = true
	secure.StartTLS()
	load(secure, "HTTP/2.0")
}
