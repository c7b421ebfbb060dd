"""What `voicemaster doctor` looks at, and what it advises."""
