"""Capture files: pcap, pcapng and archives in, pcap out."""
