param(
    [Parameter(Mandatory)] [string[]] $Forms,
    [Parameter(Mandatory)] [string] $Archive
)

New-Item -ItemType Directory -Force -Path $Archive | Out-Null
Copy-Item -LiteralPath $Forms -Destination $Archive
