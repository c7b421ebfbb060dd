from voicemaster.cli import main

main()
