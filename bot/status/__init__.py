"""The record of each server's recent failures, which `/status` shows."""
